"""Interpret the text of a cell as a missing value (a gap), a number, a date or a word."""

import re
import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.tables import buffers

SAMPLE = 200  # texts that are inspected before an operation is tried on a whole column

Floats = NDArray[np.float64]

SPREADSHEET_ERRORS = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"]
GAPS = frozenset(["", "?", "#SPILL!", "#CALC!", *SPREADSHEET_ERRORS])
DASHES = ("-", "–", "—")
YES_OR_NO = frozenset(["yes", "no", "true", "false", "是", "否"])
NUMBER_GAPS = frozenset(["na", "n/a", "nan", "null", *DASHES])

_USUAL_GAPS = pa.array(["", "?", "NA", "N/A", "#N/A", "null", "NULL"], pa.large_string())
_SPACE = "[ \t\r\n\u00a0\u2007\u2009\u202f\u3000]+"
_LOWER_GAPS = pa.array([gap.lower() for gap in GAPS | NUMBER_GAPS], pa.large_string())
_INVISIBLE = "[\u200b\ufeff\u2060]"
_UNTIDY = f"^ | $|  |{_INVISIBLE}|{_SPACE.replace(' ', '')}"
_COMBINING_MARK = r"\pM"
_CURRENCY = "(?:[A-Z]{0,2}\\$|[€£¥￥₹₩₽元])"
_UNITS = f"{_CURRENCY} ?| ?{_CURRENCY}| ?%"
# Fifteen digits is what a float keeps; a longer run of them is a code.
_PLAIN = r"[-+]?(?:[0-9]{1,15}\.?|[0-9]*\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
_FORMATTED = "^[^a-df-z0-9０-９]*[0-9０-９][^a-df-z]*$"  # a digit, and no word beside it
_NUMBER_LIKE = re.compile(
    rf"[-+−–(]?(?:{_CURRENCY} ?)?[-+−]?(?:\d{{1,3}}(?:[., '’]\d{{2,3}})+|\d+|(?=[.,]\d))"
    rf"(?:[.,．]\d*)?(?:[eE][-+]?\d+)?[-–]?(?: ?(?:{_CURRENCY}|[%％]))?\)?"
)
_GROUPED = {
    ".": r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{2})*(?:[, '’][0-9]{3})+(?:\.[0-9]*)?",
    ",": r"[-+]?[1-9][0-9]{0,2}(?:[. '’][0-9]{3})+(?:,[0-9]*)?",
}
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?"
_DATE = "|".join(
    [
        r"\d{4}[-/.] ?\d{1,2}[-/.] ?\d{1,2}\.?",
        r"\d{1,2}[-/.] ?\d{1,2}[-/.] ?(?:\d\d|\d{4})",
        r"(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])",
        r"(?:\d{2,4}年)?\d{1,2}月\d{1,2}[日号]|\d{4}年\d{1,2}月",
        rf"{_DAY}[- /]?{_MONTH}(?:,?[- /]?\d{{2,4}})?",
        rf"{_MONTH}[- ]{_DAY}(?:,? \d{{2,4}})?|{_MONTH}[- ]\d{{4}}",
        r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])",
    ]
)
DATE = rf"(?i:(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:{_DATE})(?:,?[ t]{_TIME})?|{_TIME})"

PADDED = re.compile(r"[0-9]+\.[0-9]*[1-9]0+")  # 1.10, which as a number is 1.1
BARE_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?"
# A year, a month or a day is no measurement.
WITH_UNIT = re.compile(rf"{BARE_NUMBER} ?(?P<unit>(?![年月日号])(?:[^\W\d_]|[°℃℉/]){{1,8}})")

_SHORT_WORDS = frozenset(["no", "ok", "on", "up", "go", "ja", "si", "sí"])
_HALF_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}  # ２ is 2
_AS_TYPED = {**_HALF_WIDTH, ord("−"): ord("-"), ord("–"): ord("-")}  # and a book's −1 is -1
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")


def spell(value: object) -> str:
    """Write any value as the text that a user would have typed for it."""
    if isinstance(value, str):
        return value
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, float | np.floating):
        if np.isnan(value):
            return ""
        return str(value + 0).removesuffix(".0")  # adding 0 turns -0.0 into 0.0
    return str(value)


def contain(texts: "pd.Series[str]", pattern: str) -> NDArray[np.bool_]:
    """Mark the texts that match a pattern. Series.str.contains costs a millisecond more a call."""
    matches = pc.match_substring_regex(pa.array(texts.array), pattern)
    return np.asarray(matches, bool).copy()


def tidy(texts: "pd.Series[str]") -> "pd.Series[str]":
    """Remove stray spaces, and give each accented letter one spelling."""
    array = buffers.arrow(texts)
    if buffers.is_within(array, "!", "~"):
        return texts
    if buffers.has_outer_space(array):
        array = pc.ascii_trim(array, " ")
        texts = buffers.series(array, texts.index)
    if buffers.is_within(array, " ", "~") and not buffers.has_double_space(array):
        return texts
    searched = distinct(texts) if repeats(texts) else texts
    if contain(searched, _UNTIDY).any():
        texts = texts.str.replace(_INVISIBLE, "", regex=True)
        texts = texts.str.replace(_SPACE, " ", regex=True)
        texts = texts.str.strip(" ")
    if contain(searched, _COMBINING_MARK).any():
        texts = texts.str.normalize("NFC")
    return texts


def repeats(texts: "pd.Series[str]") -> bool:
    """Return whether a long column starts with so few distinct texts that deduplicating pays."""
    return len(texts) > 10 * SAMPLE and len(pc.unique(buffers.arrow(texts)[:SAMPLE])) < SAMPLE / 2


def distinct(texts: "pd.Series[str]") -> "pd.Series[str]":
    found = pc.unique(buffers.arrow(texts))
    return buffers.series(found, pd.RangeIndex(len(found)))


def tidy_one(value: object) -> str:
    """Write one value as text, and tidy it as `tidy` would."""
    text = re.sub(_INVISIBLE, "", spell(value))
    text = re.sub(_SPACE, " ", text).strip(" ")
    return unicodedata.normalize("NFC", text)


def to_numbers(texts: "pd.Series[str]", decimal: str = ".") -> Floats:
    """Read the number in each tidy text, or else NaN. Currency and percent signs are dropped."""
    if buffers.is_within(buffers.arrow(texts), ":", "~"):  # which is past the digits
        return np.full(len(texts), np.nan)
    numbers = _plain_numbers(texts) if decimal == "." else np.full(len(texts), np.nan)
    unread = np.isnan(numbers)
    if unread.any():
        unread[unread] = contain(texts if unread.all() else texts[unread], _FORMATTED)
    if unread.any():
        numbers[unread] = _plain_numbers(unformatted(texts[unread], decimal))
    return numbers


def to_number(text: str) -> float:
    """Read one text as `to_numbers` would, but quickly in the usual cases."""
    if re.fullmatch(_PLAIN, text):
        number = float(text)
        return number if np.isfinite(number) else np.nan
    if not re.match(_FORMATTED, text):
        return np.nan
    [number] = to_numbers(pd.Series([text], dtype="str"))
    return float(number)


def looks_like_number(text: str) -> bool:
    """Return whether a text has the form of a number, with either decimal mark."""
    return bool(_NUMBER_LIKE.fullmatch(text))


def unformatted(texts: "pd.Series[str]", decimal: str) -> "pd.Series[str]":
    """Rewrite numbers as Python writes them: −1.234,50 € becomes -1234.50."""
    bare = texts.str.normalize("NFKC").str.replace(_UNITS, "", regex=True)
    bare = bare.str.replace("[,.][-–]+$", "", regex=True)  # 12,- is a price with no cents
    bare = bare.str.replace("^[−–]", "-", regex=True)
    bare = bare.str.replace(r"^\(([^-+].*)\)$|^([^-+].*)-$", r"-\1\2", regex=True)  # (5) and 5-
    grouped = bare.str.fullmatch(_GROUPED[decimal])
    bare = bare.mask(grouped, bare.str.replace(f"[^-+0-9{decimal}]", "", regex=True))
    if decimal == ",":
        stray_point = bare.str.contains(".", regex=False)
        bare = bare.mask(stray_point, "").str.replace(",", ".")
    return bare


def _plain_numbers(texts: "pd.Series[str]") -> Floats:
    array = buffers.arrow(texts)
    numbers = _all_numbers(array)
    if numbers is None:
        numbers = _cast(pc.if_else(contain(texts, f"^(?:{_PLAIN})$"), array, None))
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def _all_numbers(array: pa.ChunkedArray) -> Floats | None:
    """Parse texts that are all plain numbers or common gaps, with no regex. Else return None."""
    shortest, longest = buffers.length_range(array)
    has_letters = not buffers.is_within(array, "+", "9")
    if has_letters or not shortest:
        array = pc.if_else(pc.is_in(array, _USUAL_GAPS), None, array)
    try:
        _cast(array[:SAMPLE])  # Arrow is slow to fail on many words
        numbers = _cast(array)
    except pa.ArrowInvalid:
        return None
    # Arrow also reads long codes, and exponents of any length.
    safe_length = 5 if has_letters else 15
    if longest <= safe_length:
        return numbers
    doubtful = np.flatnonzero(buffers.lengths(array) > safe_length)
    doubtful = doubtful[numbers[doubtful] == np.rint(numbers[doubtful])]
    if len(doubtful):
        is_plain = pc.match_substring_regex(array.take(doubtful), f"^(?:{_PLAIN})$")
        numbers[doubtful[~np.asarray(is_plain, bool)]] = np.nan
    return numbers


def _cast(array: pa.ChunkedArray) -> Floats:
    numbers = np.empty(len(array))
    start = 0
    for chunk in array.chunks:  # one at a time, so that Arrow uses the same memory for each
        numbers[start : start + len(chunk)] = chunk.cast(pa.float64()).to_numpy(False)
        start += len(chunk)
    return numbers


def is_number_gap(texts: "pd.Series[str]") -> NDArray[np.bool_]:
    """Mark the texts that mean "no value" when they stand among numbers."""
    return np.array(pc.is_in(pc.ascii_lower(buffers.arrow(texts)), _LOWER_GAPS), bool)


def are_dates(texts: "pd.Series[str]") -> NDArray[np.bool_]:
    # The pattern takes a millisecond to compile, which adds up in a wide table.
    if not buffers.has_any(buffers.arrow(texts), "0123456789"):
        return np.zeros(len(texts), bool)
    return contain(texts, f"^(?:{DATE})$")


def has_leading_zero(texts: "pd.Series[str]") -> NDArray[np.bool_]:
    return contain(texts, "^0[0-9]+$")


def category_key(text: str, merge_case: bool | None = None) -> str | float:
    """Return the key that spellings of one category share, such as 2 and 2.0, or Yes and ＹＥＳ."""
    if not text.isascii():
        text = text.translate(_AS_TYPED)
    # Such texts as 007 and 1E5 are codes, which equal no number.
    if re.fullmatch(_PLAIN, text) and not re.match("0[0-9]|.*[eE]", text):
        return text if merge_case is False and PADDED.fullmatch(text) else float(text)
    if merge_case is None:
        merge_case = not case_may_matter(text)
    return text.casefold() if merge_case else text


def case_may_matter(text: str) -> bool:
    """Return whether a text is a short code or a genotype (Aa, AaBb), whose case has meaning."""
    folded = text.casefold()
    is_short_code = len(folded) <= 2 and folded not in _SHORT_WORDS
    return is_short_code or bool(_GENOTYPE.fullmatch(folded))


def is_gap_among_numbers(text: str) -> bool:
    return text in GAPS or text.lower() in NUMBER_GAPS
