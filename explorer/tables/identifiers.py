"""Detect identifier columns, which name their rows and do not describe them.

Sorted or close numbers prove nothing, nor does a name that merely ends like an identifier's.
The evidence must be a name that says so, or numbers that no measurement would give.
"""

import re

import numpy as np
import pandas as pd

from explorer.tables.cells import Floats, contain

ENOUGH = 20  # fewer numbers can count up, or be all different, by chance
FEW_VALUES = 10
GAPS_IN_A_COUNT = 1 / 4  # the share of its numbers that a row number may have lost

_ID_NAME = re.compile(
    r"(?i:(?:^|[\s_.-])(?:id|uid|no\.|nr\.?)$|^id[\s_.-]|^(?:#|row[\s_.]?names?|unnamed: \d+)$)"
    r"|[a-z]I[dD]$|(?:学号|编号|序号|工号|考号|单号|账号|卡号|证号|[一-鿿]I[dD])$|^\(1\)$"
)
_NUMBERING_NAME = re.compile(
    r"(?i)(?:^|[\s_.-])(?:no|num|idx|index|row|code|key|serial)$|(?:number|nummer|nr|id)\.?$"
    r"|^(?:n|day|case|obs|item|record|sample|example|instance|样本|天)$"
)
_NO_NAME = re.compile(r"(?i)(?:[xv]|col(?:umn)? ?)?[01]")
_PERSON_NAME = re.compile(
    r"(?i)(?:(?:full|customer|client|passenger|patient|student|employee)[\s_.]?)?name|姓名"
)
_TEXT_NAME = re.compile(r"(?i)title|headline|subject|text|message|product|item|description")
_LINKING_WORD = re.compile(r"(?i)\b(?:the|of|and|to|in|for|with|on|is|your?)\b")


def is_named_as_identifier(name: str) -> bool:
    return bool(_ID_NAME.search(name))


def seldom_repeat(distinct: int, rows: int) -> bool:
    """Return whether a column has too many values for each to stand for a group of rows."""
    return distinct == rows or distinct > max(FEW_VALUES, rows / 3)


def count_rows(numbers: Floats, distinct: int) -> bool:
    """Return whether whole numbers count the rows from 0 or 1, even if a few rows were deleted."""
    rows, span = len(numbers), numbers.max() - numbers.min() + 1
    if distinct < rows or rows < 4 or not 0 <= numbers.min() <= 2:
        return False
    is_in_order = rows >= ENOUGH or bool((np.diff(numbers) > 0).all())
    return is_in_order and bool(span - rows <= max(1, GAPS_IN_A_COUNT * rows))


def is_row_number(name: str, numbers: Floats, distinct: int) -> bool:
    """Return whether a column numbers the rows.

    A short run, such as 1 to 10 hours of study, counts only if the column's name agrees.
    """
    is_backed = len(numbers) >= ENOUGH or _NUMBERING_NAME.search(name)
    return bool(is_backed) and count_rows(numbers, distinct)


def are_serial_numbers(name: str, numbers: Floats, distinct: int, is_first: bool) -> bool:
    """Return whether whole numbers were assigned, one to a row, rather than measured."""
    rows = len(numbers)
    if rows < ENOUGH or numbers.min() < 0:
        return False
    if is_first and _NO_NAME.fullmatch(name):  # a case's number, in a file with no header
        is_round = np.mean(numbers % 10 == 0) > 1 / 2
        return bool(distinct >= 0.85 * rows and np.median(numbers) >= 1e5 and not is_round)
    if distinct < rows:
        return False
    digits = {len(f"{number:.0f}") for number in (numbers.min(), numbers.max())}
    # So many measurements, so close together, would repeat.
    is_packed = numbers.max() - numbers.min() < 2 * rows
    if _NUMBERING_NAME.search(name):
        return bool(is_packed or (len(digits) == 1 and min(digits) >= 6))
    is_long_code = len(digits) == 1 and min(digits) >= 10 and np.mean(numbers % 10 == 0) < 1 / 2
    return bool(is_long_code or (is_packed and rows >= 5 * ENOUGH))


def are_peoples_names(name: str, texts: "pd.Series[str]") -> bool:
    """Return whether texts are full names: short, capitalised, and without linking words."""
    listed = texts.tolist()
    words = [word for text in listed for word in re.findall(r"[^\W\d_]+", text)]
    if not words or len(words) > 5 * len(listed) or _TEXT_NAME.search(name):
        return False
    if _PERSON_NAME.fullmatch(name):
        return True
    if len(listed) < 10:  # too few to tell from lists of places or brands
        return False
    capitals = np.mean([word[0].isupper() for word in words])
    linked = np.mean([bool(_LINKING_WORD.search(text)) for text in listed])
    return bool(capitals >= 0.75 and linked < 0.1)


def are_mixed_codes(texts: "pd.Series[str]") -> bool:
    """Say whether many different texts are like "AB 1234", so that bare numbers are codes too."""
    lettered = np.count_nonzero(contain(texts, "^[A-Z].*[0-9]{3}$"))
    return bool(lettered >= max(10, len(texts) / 10))
