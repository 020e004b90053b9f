"""Find values that stand for something else, such as 999 for no answer, and what each means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.locales import Message
from explorer.tables import cells
from explorer.tables.cells import Floats
from explorer.tables.column import Column
from explorer.tables.findings import quoted
from explorer.tables.table import abbreviated_list

MOST_VALUES = 1000  # of a category that is searched
FEW_DATES = 10
BOUND = r"(?:[<>＜＞]=?|[≤≥]) ?([-+]?[0-9]*[.,]?[0-9]+)"

_DECIMAL_COMMA = re.compile("[-+]?[0-9]+,[0-9]+")
_NINES = [10.0**digits - 1 for digits in range(2, 10)]
_LONG_CODES = [*_NINES, 97, 98, 88, 77, 997, 998, 888, 777, 9998, 8888, 99.9, 999.9, 9999.9, 999.99]
_CODES = frozenset([9, -1, -7, -8, -9, *_LONG_CODES, *(-code for code in _LONG_CODES)])
_NO_ANSWER = re.compile(
    r"(?i)[nk]\.? ?[ad]\.?|n/a|nan|null|missing|unknown|no answer|not applicable|refused|dk"
    r"|don['’]?t know|[-–—./*]+|未知|不详|缺失|未填|不适用|不知道"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


@dataclass(frozen=True)
class OddValues:
    topic: str
    message: Message
    button: Message
    meanings: dict[str, str]  # by the value as it is written. One that means "" is missing


def odd_values(column: Column, reads: str) -> Iterator[OddValues]:
    """Search a column that is read as "numbers" or as "categories". Any other has none."""
    if reads == "numbers":
        yield from _among_numbers(column)
    elif reads == "categories":
        yield from _among_categories(column)


def _among_numbers(column: Column) -> Iterator[OddValues]:
    codes = _codes_for_no_answer(column.numbers)
    if codes:
        written = column.take(np.isin(column.numbers, codes)).texts.unique()
        yield _no_answer(list(written))


def _among_categories(column: Column) -> Iterator[OddValues]:
    values = column.categories.values
    if len(values) > MOST_VALUES:
        return
    numbers = {value: key for value in values if isinstance(key := column.key(value), float)}
    if len(numbers) >= 2:
        yield from _among_ratings(column, numbers)
    words = [value for value in values if value not in numbers]
    yield from _dates(words, len(values))
    yield from _full_stops(column, words)


def unread_numbers(column: Column) -> Iterator[OddValues]:
    """Find the cells of a number column that were not read, and yet say a number."""
    if len(column.strays):
        strays = column.take(column.strays).texts.unique().tolist()
        yield from filter(None, [_decimal_commas(strays), _bounds(strays)])


def _decimal_commas(strays: list[str]) -> OddValues | None:
    """Find 5,5 among numbers with points, as where two people's rows were joined."""
    meant = {text: text.replace(",", ".") for text in strays if _DECIMAL_COMMA.fullmatch(text)}
    if not meant:
        return None
    message = Message(
        "some numbers have a comma, and are counted as missing: {values}.",
        values=" / ".join(list(meant)[:3]),
    )
    return OddValues("comma", message, Message("Read it as a decimal point"), meant)


def _bounds(strays: list[str]) -> OddValues | None:
    """Find readings such as <0.5. They are the extreme ones, so leaving them out would mislead."""
    matches = filter(None, (re.fullmatch(BOUND, text) for text in strays[:MOST_VALUES]))
    limits = {match[0]: match[1].replace(",", ".") for match in matches}
    if not limits:
        return None
    message = Message(
        "there are limits among the numbers: {values}. They are counted as missing, which "
        "leaves out the most extreme values.",
        values=abbreviated_list(limits, 3),
    )
    return OddValues("bound", message, Message("Use each limit as the value"), limits)


def _no_answer(written: list[str]) -> OddValues:
    message = Message(
        "{values} is unlike the other values, and may stand for no answer.",
        values=quoted(written, 4),
    )
    return OddValues("code", message, Message("Make them missing"), dict.fromkeys(written, ""))


def _codes_for_no_answer(numbers: Floats) -> list[float]:
    """Find the usual codes, such as 999 and -99, where they lie well outside the other numbers."""
    if not len(numbers) or _CODES.isdisjoint([np.fmin.reduce(numbers), np.fmax.reduce(numbers)]):
        return []
    values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    plain = [i for i, value in enumerate(values.tolist()) if value not in _CODES or value == 9]
    if plain and values[plain[-1]] == 9:  # a 9 can be a code only above all else
        plain.pop()
    if len(plain) < 2 or counts[plain].sum() < 4:
        return []
    real = values[plain]
    if np.mean(real % 10 == 9) > 0.5:  # prices
        return []
    return [
        float(values[i])
        for i in [*range(plain[0]), *range(plain[-1] + 1, len(values))]
        if _stands_apart(values[i], counts[i], real, counts[plain[0]])
    ]


def _stands_apart(code: float, count: int, real: Floats, count_of_lowest: int) -> bool:
    """Return whether a possible code is far enough from the real values, or frequent enough."""
    low, high = real[0], real[-1]
    gap, spread = max(low - code, code - high), high - low
    if code == 9:
        is_scale = low in (0, 1) and high <= 5 and len(real) == spread + 1
        return bool(is_scale and count >= 3)
    if code == -1:
        is_heaped = len(real) >= 10 and count > 2 * count_of_lowest
        return bool(low >= 0 and len(real) >= 3 and count >= 2 and (low >= 1 or is_heaped))
    if code < 0 <= low and (code <= -77 or count >= 3):
        return True
    if abs(code) > 100 and count >= 3:
        return bool(gap > spread / 4)
    return bool(gap > (spread if count > 1 else 2 * spread))


def _among_ratings(column: Column, numbers: dict[str, float]) -> Iterator[OddValues]:
    """Find the codes and words for no answer in a category column that holds numbers."""
    values = column.categories.values
    words = [value for value in values if value not in numbers]
    if not words and _CODES.isdisjoint(numbers.values()):
        return
    tally = np.bincount(column.categories.codes + 1, minlength=len(values) + 1)[1:]
    counts = dict(zip(values, tally.tolist(), strict=True))
    every = np.repeat(list(numbers.values()), [counts[value] for value in numbers])
    codes = _codes_for_no_answer(every)
    odd = [value for value, number in numbers.items() if number in codes]
    # A word with a digit, as in "5 or more", belongs to the scale. So does a common one.
    are_rare = len(numbers) >= 3 and sum(counts[word] for word in words) <= len(every) / 8
    if len(words) <= 3:
        plain = [word for word in words if not re.search(r"\d", word)]
        odd += [word for word in plain if are_rare or _NO_ANSWER.fullmatch(word)]
    if odd:
        yield _no_answer(odd)


def _dates(words: list[str], values: int) -> Iterator[OddValues]:
    """Find ranges such as 6-10 that a spreadsheet has turned into dates."""
    dates = [word for word in words if re.search(r"\d", word) and re.fullmatch(cells.DATE, word)]
    if len(dates) > FEW_DATES or len(dates) == values:
        return
    ranges = _as_ranges(dates)
    if ranges:
        message = Message(
            "there are dates among the categories. A spreadsheet may have made them out of "
            "ranges: {pairs}.",
            pairs=abbreviated_list((f"{date} = {meant}" for date, meant in ranges.items()), 3),
        )
        yield OddValues("dates", message, Message("Turn them back into ranges"), ranges)


def _as_ranges(dates: list[str]) -> dict[str, str]:
    """Recover the 6-10 that became 10 June or 6 October, and the 11-20 that became 2020-11-01."""
    parts = {date: _date_parts(date) for date in dates}
    typed_in = {year for year, pair in parts.values() if year and 1 not in pair[1:]}
    ranges = {}
    for date, (year, pair) in parts.items():
        if year and (len(pair) == 1 or (typed_in and year not in typed_in and 1 in pair)):
            pair = [max(pair), year % 100]
        if len(pair) == 2:
            ranges[date] = f"{min(pair)}-{max(pair)}"
    return ranges


def _date_parts(date: str) -> tuple[int | None, list[int]]:
    """Split a date into its year, and its month and day in either order."""
    day = re.sub(r"[ T]?\d+:.*", "", date).lower()
    numbers = [int(digits) for digits in re.findall(r"\d+", day) if len(digits) <= 4]
    numbers = [i for i, month in enumerate(_MONTHS, 1) if month in day] + numbers
    year = next((number for number in numbers if number >= 1900), None)
    if year:
        numbers.remove(year)
    elif len(numbers) == 3:
        year = 2000 + numbers.pop()
    return (year, numbers) if numbers else (None, [])


def _full_stops(column: Column, words: list[str]) -> Iterator[OddValues]:
    """Find values that differ from another only by a final full stop."""
    stopped = [word for word in words if word.endswith((".", "。", "．"))]
    if not stopped:
        return
    by_key = {column.key(value): value for value in column.categories.values}
    bare = {word: column.key(word[:-1].rstrip()) for word in stopped}
    meant = {word: by_key[key] for word, key in bare.items() if key in by_key}
    if meant:
        message = Message(
            "some values differ only by a full stop, and are counted apart: {values}",
            values=abbreviated_list((f"{plain} / {word}" for word, plain in meant.items()), 3),
        )
        yield OddValues("stop", message, Message("Merge them"), meant)
