"""Guess what each column is, and say why."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.tables import buffers, cells, limits
from explorer.tables.column import Column
from explorer.tables.identifiers import (
    are_mixed_codes,
    are_peoples_names,
    are_serial_numbers,
    is_named_as_identifier,
    is_row_number,
    seldom_repeat,
)
from explorer.tables.number_forms import mixed_signs, signed_code, versions
from explorer.tables.odd_values import BOUND
from explorer.tables.table import Table
from explorer.tables.targets import holds_labels


@dataclass(frozen=True)
class Kind:
    """A kind is one way to use a column. models/factors says which factor each kind gets."""

    title: Message
    reads: Literal["categories", "numbers", "words", "counts", "weights", "nothing"]


KINDS = {
    "category": Kind(Message("category"), "categories"),
    "number": Kind(Message("number"), "numbers"),
    "bins": Kind(Message("bins"), "numbers"),
    "cuts": Kind(Message("discretised"), "numbers"),
    "text": Kind(Message("text"), "words"),
    "word": Kind(Message("word count"), "counts"),
    "weight": Kind(Message("row weight"), "weights"),
    "ignore": Kind(Message("ignored"), "nothing"),
}

FEW_VALUES = 10
FEW_REPEATED = 24  # dates, times or grades that are categories
MOSTLY = 0.8
SAMPLE = 2000  # distinct texts that are looked at to tell dates, codes and sentences apart

EXCEL_DAYS = (20_000, 60_000)  # Excel's numbers for the days of 1954 to 2064
_DATE_NAME = re.compile(r"(?i)(?:^|[\s_.-])(?:date|datum|datetime|timestamp)$|^date[\s_.-]|日期")


@dataclass(frozen=True)
class Guess:
    """A column's kind, and the reason for it that is shown to the user."""

    kind: str
    reason: Message


_DISTINCT = Guess("ignore", Message("a different code or name in nearly every row"))
_SERIAL = Guess("ignore", Message("serial numbers, different in nearly every row"))
_CODES = Guess("ignore", Message("many different codes, some with letters"))
_PEOPLE = Guess("ignore", Message("names"))
_DATES = Guess("ignore", Message("dates or times"))
_DECLARED = Message("declared by the file")
CHOSEN = Message("your choice")
BY_THE_SAMPLE = Message("set by the sample")
VERSIONS = Guess("category", Message("codes such as 1.1 and 1.10"))
UNREPEATED = Guess("category", Message("a few words or codes"))
COUNTED = Guess("category", Message("a few whole numbers"))
DECIMALS = Guess("number", Message("numbers with decimals"))
_EMPTY = Guess("ignore", Message("empty"))
SELDOM_REPEATING = Guess("number", Message("whole numbers that seldom repeat"))
_ROW_NUMBER = Guess("ignore", Message("a running row number"))
_NAMED = Guess("ignore", Message("an identifier, by its name"))
_TOO_MANY = Guess("ignore", Message("over {most:,} different values", most=limits.VALUES))


def reading_numbers(kinds: Mapping[str, str]) -> list[str]:
    """List the columns whose cells are read as numbers, whatever factor they then get."""
    return [name for name, kind in kinds.items() if KINDS[kind].reads == "numbers"]


def is_guessed(guess: Guess) -> bool:
    return guess.reason not in (CHOSEN, BY_THE_SAMPLE, _DECLARED)


def is_identifier(guess: Guess) -> bool:
    return guess in (_DISTINCT, _SERIAL, _CODES, _PEOPLE, _ROW_NUMBER, _NAMED)


def guess_kinds(table: Table) -> dict[str, Guess]:
    columns = enumerate(table.columns.items())
    return {name: guess_kind(name, column, is_first=j == 0) for j, (name, column) in columns}


def guess_kind(name: str, column: Column, is_first: bool = False) -> Guess:
    """Return the kind that the file declares, or else a guess.

    `is_first` says that this is the first column, where identifiers tend to be.
    """
    if column.declared in ("class", "usual class") and not (column.numbers[:SAMPLE] % 1 > 0).any():
        return Guess("category", _DECLARED)
    if column.declared in KINDS:
        return Guess(column.declared, _DECLARED)
    if column.cells.dtype.kind in "mM":
        return _DATES
    if isinstance(column.cells.dtype, pd.CategoricalDtype):
        return Guess("category", Message("stored as categories"))
    if column.holds_numbers or _are_plain_counts(column):
        return _guess_numbers(name, column, is_first)
    if versions(column):
        return VERSIONS

    head = column.take(np.arange(min(len(column.cells), SAMPLE)))
    if not np.isnan(head.numbers).all() and mixed_signs(column):
        return Guess("ignore", Message("numbers in different units"))
    if not np.isnan(head.numbers).any() and (head.numbers % 1).any():
        # A fast path: a long column of measurements skips the text checks below.
        return _guess_numbers(name, column, is_first)
    return _guess_texts(name, column, is_first)


def _guess_texts(name: str, column: Column, is_first: bool) -> Guess:
    """Guess from a column's distinct texts: dates, numbers, codes, sentences or categories."""
    texts, counts = column.spellings[1], column.spelling_counts
    filled = ~cells.is_number_gap(texts[:-1]) & (counts > 0)
    texts = texts[:-1][filled]
    counts = counts[filled]
    if texts.empty:
        return _EMPTY
    sample, weights = texts[:SAMPLE], counts[:SAMPLE]

    def mostly(holds: object) -> bool:
        return bool(np.average(np.asarray(holds, float), weights=weights) >= MOSTLY)

    are_few = len(texts) <= min(FEW_REPEATED, counts.sum() / 2)
    if mostly(cells.are_dates(sample)) and not are_few:
        return _DATES
    nearly_all_distinct = len(texts) >= 0.9 * counts.sum()
    numeric = ~np.isnan(cells.to_numbers(sample))
    if not numeric.all() and cells.contain(sample[numeric], r"\.").any():
        numeric |= cells.contain(sample, f"^{BOUND}$")  # <0.5 is a reading too
    # Many different numbers beside a word or two, such as "absent", are still a measurement.
    if mostly(numeric) or (numeric.mean() >= 0.75 and weights[numeric].sum() > weights.sum() / 3):
        if not numeric.all() and are_mixed_codes(sample):
            return _CODES
        if len(texts) <= FEW_REPEATED and _are_grades(column, are_few):
            return Guess("category", Message("grades or codes, such as 5- or (1)"))
        if not cells.has_leading_zero(texts).any():
            return _guess_numbers(name, column, is_first)
        if nearly_all_distinct:
            return _DISTINCT
        if is_named_as_identifier(name) and seldom_repeat(len(texts), int(counts.sum())):
            return _NAMED
        return Guess("category", Message("codes with leading zeros"))
    if len(texts) > min(counts.sum() / 2, 50) and _are_sentences(sample):
        are_names = len(texts) >= MOSTLY * counts.sum() and are_peoples_names(name, sample)
        return _PEOPLE if are_names else Guess("text", Message("sentences"))
    if nearly_all_distinct and len(texts) > 5:
        return _DISTINCT
    if len(texts) > limits.VALUES:
        return _TOO_MANY
    if len(texts) == counts.sum():
        return UNREPEATED
    return Guess("category", Message("words or codes that repeat"))


def _are_plain_counts(column: Column) -> bool:
    """Tell from its bytes that a column holds whole numbers, and neither codes nor dates."""
    array = buffers.arrow(column.texts)
    if not buffers.is_within(array, "0", "9"):
        return False
    _, longest = buffers.length_range(array)
    is_short = longest < len("20240131")
    return bool(is_short) and not buffers.starting_with(array, "0").any()


def _guess_numbers(name: str, column: Column, is_first: bool) -> Guess:
    """Guess whether a column of numbers holds measurements, categories, dates or identifiers."""
    if _DATE_NAME.search(name) and _has_excel_dates(column.numbers):
        return _DATES
    if (column.numbers[:SAMPLE] % 1 > 0).any():
        return DECIMALS
    numbers = column.numbers[~np.isnan(column.numbers)]
    if not len(numbers):
        return _EMPTY
    if (numbers != np.floor(numbers)).any():
        return DECIMALS
    in_order = np.sort(numbers)  # which is several times as fast as hashing them
    distinct = 1 + int(np.count_nonzero(in_order[1:] != in_order[:-1]))
    if is_row_number(name, numbers, distinct):
        return _ROW_NUMBER
    if is_named_as_identifier(name):
        codes = Guess("category", Message("codes that repeat"))
        return _NAMED if seldom_repeat(distinct, len(numbers)) else codes
    if distinct <= min(FEW_VALUES, len(numbers) / 2):
        return COUNTED
    if all(re.fullmatch(cells.DATE, cells.spell(number)) for number in numbers[:SAMPLE]):
        return _DATES
    if are_serial_numbers(name, numbers, distinct, is_first):
        return _SERIAL
    if distinct <= FEW_VALUES:
        return SELDOM_REPEATING
    return Guess("number", Message("many different numbers"))


def _has_excel_dates(numbers: cells.Floats) -> bool:
    first, last = EXCEL_DAYS
    return bool(((numbers > first) & (numbers < last)).any())


def _are_grades(column: Column, are_few: bool) -> bool:
    """Return whether cells such as 5- and (1) are grades, and not an accountant's negatives."""
    return bool(signed_code(column)) and (are_few or np.nanmax(np.abs(column.numbers)) <= 20)


def _are_sentences(texts: "pd.Series[str]") -> bool:
    # A Chinese word is about two characters long. A full name has under three words.
    words = texts.str.count(" ") + 1 + texts.str.count("[一-鿿]") / 2
    return bool(words.mean() >= 3.5 or (words.mean() >= 2.5 and texts.str.len().mean() >= 18))


def can_be_class(name: str, column: Column) -> bool:
    return holds_labels(column, guess_kind(name, column).kind)
