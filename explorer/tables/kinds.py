"""Guess what each column is, and say why."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import buffers, cells, limits
from explorer.tables.column import Bools, Column
from explorer.tables.frames import check_cells
from explorer.tables.identifiers import (
    are_mixed_codes,
    are_peoples_names,
    are_serial_numbers,
    is_named_as_identifier,
)
from explorer.tables.odd_values import BOUND, odd_values
from explorer.tables.table import Table
from explorer.tables.targets import doubt_about, holds_labels, likely_targets


@dataclass(frozen=True)
class Kind:
    """A kind is one way to use a column. models/factors says which factor each kind gets."""

    title: Message
    reads: Literal["categories", "numbers", "words", "counts", "weights", "nothing"]


KINDS = {
    "category": Kind(Message("category"), "categories"),
    "number": Kind(Message("number"), "numbers"),
    "bins": Kind(Message("bins"), "numbers"),
    "cuts": Kind(Message("learnt cuts"), "numbers"),
    "text": Kind(Message("text"), "words"),
    "word": Kind(Message("word count"), "counts"),
    "weight": Kind(Message("row weight"), "weights"),
    "ignore": Kind(Message("ignored"), "nothing"),
}

FEW_VALUES = 10
MOSTLY = 0.8
SAMPLE = 2000  # distinct texts that are looked at to tell dates, codes and sentences apart

SERIALS = (20_000, 60_000)  # Excel's numbers for the days of 1954 to 2064
_DATE_NAME = re.compile(r"(?i)(?:^|[\s_.-])(?:date|datum|datetime|timestamp)$|^date[\s_.-]|日期")


@dataclass(frozen=True)
class Guess:
    kind: str
    reason: Message


_DISTINCT = Guess("ignore", Message("a different code or name in nearly every row"))
_SERIAL = Guess("ignore", Message("serial numbers, different in nearly every row"))
_CODES = Guess("ignore", Message("many different codes, some with letters"))
_PEOPLE = Guess("ignore", Message("names"))
_DECLARED = Message("declared by the file")
SELDOM_REPEATING = Guess("number", Message("whole numbers that seldom repeat"))
ROW_NUMBER = Guess("ignore", Message("a running row number"))
_NAMED = Guess("ignore", Message("an identifier, by its name"))
_TOO_MANY = Guess("ignore", Message("over {most:,} different values", most=limits.VALUES))


def reading_numbers(kinds: Mapping[str, str]) -> list[str]:
    """List the columns whose cells are read as numbers, whatever factor they then get."""
    return [name for name, kind in kinds.items() if KINDS[kind].reads == "numbers"]


def is_identifier(guess: Guess) -> bool:
    return guess in (_DISTINCT, _SERIAL, _CODES, _PEOPLE, ROW_NUMBER, _NAMED)


def guess_kinds(table: Table) -> dict[str, Guess]:
    columns = enumerate(table.columns.items())
    return {name: guess_kind(name, column, is_first=j == 0) for j, (name, column) in columns}


def guess_kind(name: str, column: Column, is_first: bool = False) -> Guess:
    """Take the kind that the file declares, or else guess. Identifiers tend to come first."""
    if column.declared == "class" and not (column.numbers[:SAMPLE] % 1 > 0).any():
        return Guess("category", _DECLARED)
    if column.declared in KINDS:
        return Guess(column.declared, _DECLARED)
    if column.cells.dtype.kind in "mM":
        return Guess("ignore", Message("dates or times"))
    if isinstance(column.cells.dtype, pd.CategoricalDtype):
        return Guess("category", Message("stored as categories"))
    if column.holds_numbers or _are_plain_counts(column):
        return _guess_numbers(name, column, is_first)

    head = column.take(np.arange(min(len(column.cells), SAMPLE)))
    if not np.isnan(head.numbers).any() and (head.numbers % 1).any():
        # This spares a long measurement the work on text below.
        return _guess_numbers(name, column, is_first)
    texts, counts = column.spellings[1], column.spelling_counts
    filled = ~cells.is_number_gap(texts[:-1]) & (counts > 0)
    texts = texts[:-1][filled]
    counts = counts[filled]
    if texts.empty:
        return Guess("ignore", Message("empty"))
    sample, weights = texts[:SAMPLE], counts[:SAMPLE]

    def mostly(holds: object) -> bool:
        return bool(np.average(np.asarray(holds, float), weights=weights) >= MOSTLY)

    dates = cells.are_dates(sample)
    if mostly(dates) and not _are_ranges(sample, dates, int(counts.sum())):
        return Guess("ignore", Message("dates or times"))
    nearly_all_distinct = len(texts) >= 0.9 * counts.sum()
    numeric = ~np.isnan(cells.to_numbers(sample))
    if not numeric.all() and cells.contain(sample[numeric], r"\.").any():
        numeric |= cells.contain(sample, f"^{BOUND}$")  # <0.5 is a reading too
    # Many different numbers beside a word or two, such as "absent", are still a measurement.
    if mostly(numeric) or (numeric.mean() >= 0.75 and weights[numeric].sum() > weights.sum() / 3):
        if not numeric.all() and are_mixed_codes(sample):
            return _CODES
        if not cells.has_leading_zero(texts).any():
            return _guess_numbers(name, column, is_first)
        if nearly_all_distinct:
            return _DISTINCT
        if is_named_as_identifier(name):
            return _NAMED
        return Guess("category", Message("codes with leading zeros"))
    if len(texts) > min(counts.sum() / 2, 50) and _are_sentences(sample):
        return _PEOPLE if are_peoples_names(name, sample) else Guess("text", Message("sentences"))
    if nearly_all_distinct and len(texts) > 5:
        return _DISTINCT
    if len(texts) > limits.VALUES:
        return _TOO_MANY
    if len(texts) == counts.sum():
        return Guess("category", Message("a few words or codes"))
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
    if (
        _DATE_NAME.search(name)
        and ((column.numbers > SERIALS[0]) & (column.numbers < SERIALS[1])).any()
    ):
        return Guess("ignore", Message("dates or times"))
    if (column.numbers[:SAMPLE] % 1 > 0).any():
        return Guess("number", Message("numbers with decimals"))
    numbers = column.numbers[~np.isnan(column.numbers)]
    if not len(numbers):
        return Guess("ignore", Message("empty"))
    if (numbers != np.floor(numbers)).any():
        return Guess("number", Message("numbers with decimals"))
    in_order = np.sort(numbers)  # which is several times as fast as hashing them
    distinct = 1 + int(np.count_nonzero(in_order[1:] != in_order[:-1]))
    if distinct == len(numbers) >= 4 and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all():
        return ROW_NUMBER
    if is_named_as_identifier(name) or (name == "(1)" and distinct == len(numbers)):
        return _NAMED
    if distinct <= min(FEW_VALUES, len(numbers) / 2):
        return Guess("category", Message("a few whole numbers"))
    if all(re.fullmatch(cells.DATE, cells.spell(number)) for number in numbers[:SAMPLE]):
        return Guess("ignore", Message("dates or times"))
    if are_serial_numbers(name, numbers, distinct, is_first):
        return _SERIAL
    if distinct <= FEW_VALUES:
        return SELDOM_REPEATING
    return Guess("number", Message("many different numbers"))


def _are_ranges(texts: "pd.Series[str]", dates: Bools, rows: int) -> bool:
    """Say whether a few dates repeat beside a range, such as 21-40, that escaped becoming one."""
    is_few = len(texts) <= min(FEW_VALUES, rows / 2)
    return is_few and bool(cells.contain(texts[~dates], "[0-9]").any())


def _are_sentences(texts: "pd.Series[str]") -> bool:
    # A Chinese word is about two characters long. A full name has under three words.
    words = texts.str.count(" ") + 1 + texts.str.count("[一-鿿]") / 2
    return bool(words.mean() >= 3.5 or (words.mean() >= 2.5 and texts.str.len().mean() >= 18))


def can_be_class(name: str, column: Column) -> bool:
    return holds_labels(column, guess_kind(name, column).kind)


def resolve(
    table: Table, target: object, kinds: Mapping[str, str] | None
) -> tuple[str, dict[str, str]]:
    """Settle the class column and every other column's kind: as given, else as guessed.

    A program has no check-up to look at, so it is warned of doubts about what was guessed.
    """
    if not len(table) or not table.columns:
        raise InputError(Message("The table has no data rows. Add rows under the header."))
    given = {table.name_of(name): kind for name, kind in (kinds or {}).items()}
    for name, kind in given.items():
        if not isinstance(kind, str) or kind not in KINDS:
            raise not_a_choice(f"kinds[{name!r}]", kind, tuple(KINDS))
    label = None if target is None else table.name_of(target)
    check_cells(table, (name for name in table.columns if given.get(name) != "ignore"))
    chosen = {
        name: given.get(name) or guess_kind(name, column, is_first=j == 0).kind
        for j, (name, column) in enumerate(table.columns.items())
        if name != label
    }
    guessed = [name for name in chosen if name not in given]
    doubts = []
    if label is None:
        candidates = likely_targets(table, chosen)
        label = candidates[0]
        doubts.append(doubt_about(table, candidates))
        del chosen[label]
    for name in guessed:
        reads = KINDS[chosen.get(name, "category")].reads
        doubts += [odd.sign for odd in odd_values(name, table[name], reads)]
    for doubt in filter(None, doubts):
        warnings.warn(doubt, stacklevel=4)  # the line that called fit
    return label, chosen


def not_a_choice(option: str, value: object, choices: tuple[str, ...]) -> InputError:
    return InputError(
        Message(
            "{option} cannot be {value}. Choose from: {choices}.",
            option=option,
            value=repr(value),
            choices=", ".join(map(repr, choices)),
        )
    )
