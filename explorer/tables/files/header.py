"""Guess whether a table's first row holds names, by weighing each cell against its column."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from explorer.tables import cells

WEIGHED = 30  # columns at each end of a wide table
PARSED = 20  # filled cells that show whether a column holds numbers
MOSTLY = 0.8

# Odds that a row is data rather than names, and the factors by which one cell changes them.
PRIOR_ODDS = 1 / 2
NAME = 0.0  # a word above numbers, which settles it
LIKELY_NAME = 1 / 50
NO_EVIDENCE = 1.0
PERHAPS_VALUE = 3.0
LIKELY_VALUE = 20.0
VALUE = 500.0
UNLIKELY = 1 / 7  # odds below which the guess is too sure to report

_DENIAL = r"(?:不|没有?|无|非|未|(?:no|not|non|un|in)[-_ ]?)"
_YEAR = re.compile(r"(?:19|20)\d\d")
_WORD = re.compile(r"[\u4e00-\u9fff]{1,2}|[^\s\u4e00-\u9fff]+")


@dataclass(frozen=True)
class HeaderGuess:
    present: bool
    settled: bool  # by a word that stands above numbers
    is_likely: bool = True  # whether names are by far the likelier


def guess_header(rows: list[list[str]]) -> HeaderGuess:
    """Guess whether the first of a table's top rows is a header."""
    width = len(rows[0])
    weighed = [j for j in range(width) if j < WEIGHED or j >= width - WEIGHED]
    columns = [[cells.tidy_one(row[j]) for row in rows if j < len(row)] for j in weighed]
    numbered = _is_numbering([cells.tidy_one(cell) for cell in rows[0]])
    factors = [_likelihood_ratio(first, below, numbered) for first, *below in columns]
    if NAME in factors:
        return HeaderGuess(present=True, settled=True)
    odds = PRIOR_ODDS * math.prod(factors)
    return HeaderGuess(present=odds < 1, settled=False, is_likely=odds < UNLIKELY)


def _is_numbering(row: list[str]) -> bool:
    """Recognise names that count up: 0, 1, 2 as pandas writes them, or years."""
    numbers = [text for text in row if cells.looks_like_number(text)]
    if len(numbers) < 2 or not all(re.fullmatch("[0-9]{1,4}", text) for text in numbers):
        return False
    steps = {int(right) - int(left) for left, right in pairwise(numbers)}
    if all(map(_YEAR.fullmatch, numbers)):
        return len(steps) == 1 and steps != {0}
    is_long_enough = len(numbers) > 2 or row == ["0", "1"]
    return steps == {1} and int(numbers[0]) <= 1 and is_long_enough


def _likelihood_ratio(first: str, below: list[str], numbered: bool) -> float:
    """Return how much likelier a cell is as a value of its column than as its name."""
    filled = [text for text in below if not cells.is_gap_among_numbers(text)]
    if cells.is_gap_among_numbers(first) or not filled:
        return NO_EVIDENCE
    sample = filled[:PARSED]
    if sum(map(cells.looks_like_number, sample)) >= MOSTLY * len(sample):
        if cells.looks_like_number(first):
            return NO_EVIDENCE if numbered else _above_numbers(first, filled)
        if filled.count(first) < 3:  # once or twice, it is the header repeated
            return NAME
    if all(re.fullmatch(cells.DATE, text) for text in sample):
        return VALUE if re.fullmatch(cells.DATE, first) else LIKELY_NAME
    return _above_words(first, filled)


def _above_numbers(first: str, below: list[str]) -> float:
    if _YEAR.fullmatch(first) and not any(len(text) == len(first) for text in below):
        return 1 / PERHAPS_VALUE
    return LIKELY_VALUE if first.isdigit() else VALUE


def _above_words(first: str, below: list[str]) -> float:
    counts = Counter(below)
    if first.casefold() in cells.YES_OR_NO and cells.YES_OR_NO & {
        text.casefold() for text in counts
    }:
        return VALUE
    if first in counts:
        # A column of "married" and "not married" may well be named "married".
        denial = re.compile(_DENIAL + re.escape(first), re.IGNORECASE)
        may_name_it = first in ("x", "y") or any(map(denial.fullmatch, counts))
        return NO_EVIDENCE if may_name_it else LIKELY_VALUE
    if median(len(_WORD.findall(text)) for text in below) >= 4:  # sentences
        return LIKELY_NAME if len(_WORD.findall(first)) <= 2 else NO_EVIDENCE
    # Good and Turing: a new value is about as likely as a value that was seen once.
    seen_once = sum(count == 1 for count in counts.values())
    return max(LIKELY_NAME, (seen_once + 1) / (len(below) + 1))
