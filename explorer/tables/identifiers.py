"""Tell the columns that name their rows from those that measure or describe them."""

import re

import numpy as np
import pandas as pd

from explorer.tables.cells import Floats, contain

LOOK = 2000  # cells
ENOUGH = 20  # fewer numbers can be in order, or all different, by chance

_ID_NAME = re.compile(
    r"(?i:(?:^|[\s_.-])(?:id|uid|idx|index|no\.|nr\.?)$|nr\.?$|nummer$|^id[\s_.-]"
    r"|^(?:no|#|row|row[\s_.]?names?|unnamed: \d+)$)"
    r"|[a-z]I[dD]$|(?:学号|编号|序号|工号|考号|单号|账号|卡号|证号|[一-鿿]I[dD])$"
)
_NO_NAME = re.compile(r"(?i)(?:[xv]|col(?:umn)? ?)?[01]|\(1\)")
_AMOUNT_NAME = re.compile(
    r"(?i)income|salary|wage|price|cost|amount|revenue|sales|profit|budget|balance|value|total"
    r"|population|area|size|volume|weight|mile|distance|views|gdp|loan|[$€£¥]"
    r"|收入|工资|薪|价|额|人口|面积|量"
)
_PERSON_NAME = re.compile(
    r"(?i)(?:(?:full|customer|client|passenger|patient|student|employee)[\s_.]?)?name|姓名"
)
_TEXT_NAME = re.compile(r"(?i)title|headline|subject|text|message|product|item|description")
_LINKING_WORD = re.compile(r"(?i)\b(?:the|of|and|to|in|for|with|on|is|your?)\b")


def is_named_as_identifier(name: str) -> bool:
    return bool(_ID_NAME.search(name))


def are_serial_numbers(name: str, numbers: Floats, distinct: int, is_first: bool) -> bool:
    """Say whether whole numbers were handed out, one to a row, rather than measured."""
    rows = len(numbers)
    if rows < 8 or distinct < 0.85 * rows or _AMOUNT_NAME.search(name):
        return False
    low, high = numbers.min(), numbers.max()
    if low < 0:
        return False
    # Measurements that lay so close together would repeat.
    is_packed = distinct == rows and high - low < 2 * rows
    if is_packed and (rows >= 100 or low >= 1000 or (is_first and low <= 1 and rows >= ENOUGH)):
        return True
    head = numbers[:LOOK]
    if rows < ENOUGH or np.median(head) < 10_000 or np.mean(head % 10 == 0) > 0.5:
        return False
    texts = np.array([f"{number:.0f}" for number in head])
    digits = np.char.str_len(texts)
    if digits.min() == digits.max() >= (6 if is_first else 9):
        return True
    rising = max(np.mean(head[1:] >= head[:-1]), np.mean(texts[1:] >= texts[:-1]))
    is_long_and_nameless = _NO_NAME.fullmatch(name) and np.median(digits) >= 6
    return is_first and bool(rising >= 0.8 or is_long_and_nameless)


def are_peoples_names(name: str, texts: "pd.Series[str]") -> bool:
    """Tell full names from sentences: they are short, with capitals and no linking words."""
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
