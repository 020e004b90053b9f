"""What each column is, why we think so, and which one is the class."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import cells, limits
from explorer.tables.column import Column
from explorer.tables.table import Table


@dataclass(frozen=True)
class Kind:
    """A kind is one way to use a column. models/factors says which factor each kind gets."""

    title: Message
    reads: Literal["categories", "numbers", "words", "counts", "weights", "nothing"]


KINDS = {
    "category": Kind(Message("category"), "categories"),
    "number": Kind(Message("number"), "numbers"),
    "bins": Kind(Message("bins"), "numbers"),
    "text": Kind(Message("text"), "words"),
    "word": Kind(Message("word count"), "counts"),
    "weight": Kind(Message("row weight"), "weights"),
    "ignore": Kind(Message("ignored"), "nothing"),
}

CLASS_NAMES = ("class", "label", "target", "y", "类别", "标签")
FEW_VALUES = 10
MOSTLY = 0.8
SAMPLE = 2000  # distinct texts that are looked at to tell dates, codes and sentences apart

SERIALS = (20_000, 60_000)  # Excel's numbers for the days of 1954 to 2064
_DATE_NAME = re.compile(r"(?i)(?:^|[\s_.-])(?:date|datum|datetime|timestamp)$|^date[\s_.-]|日期")
_ID_NAME = re.compile(
    r"(?i:(?:^|[\s_.-])(?:id|uid|idx|index|no\.|nr\.?)$|nr\.?$|nummer$|^id[\s_.-]"
    r"|^(?:no|#|row|unnamed: \d+)$)"
    r"|[a-z]I[dD]$|(?:学号|编号|序号|工号|考号|单号|账号|卡号|证号|[一-鿿]I[dD])$"
)


@dataclass(frozen=True)
class Guess:
    kind: str
    reason: Message


_DISTINCT = Guess("ignore", Message("a different code or name in nearly every row"))
_ROW_NUMBER = Guess("ignore", Message("a running row number"))
_NAMED = Guess("ignore", Message("an identifier, by its name"))
_TOO_MANY = Guess("ignore", Message("over {most:,} different values", most=limits.VALUES))


def reading_numbers(kinds: Mapping[str, str]) -> list[str]:
    """List the columns whose cells are read as numbers, whatever factor they then get."""
    return [name for name, kind in kinds.items() if KINDS[kind].reads == "numbers"]


def is_identifier(guess: Guess) -> bool:
    return guess in (_DISTINCT, _ROW_NUMBER, _NAMED)


def guess_kind(name: str, column: Column) -> Guess:
    if column.cells.dtype.kind in "mM":
        return Guess("ignore", Message("dates or times"))
    if isinstance(column.cells.dtype, pd.CategoricalDtype):
        return Guess("category", Message("stored as categories"))
    if column.holds_numbers:
        return _guess_numbers(name, column)

    head = column.take(np.arange(min(len(column.cells), SAMPLE)))
    if not np.isnan(head.numbers).any() and (head.numbers % 1).any():
        return _guess_numbers(name, column)  # spares a long measurement the work on text below
    texts, counts = column.spellings[1], column.spelling_counts
    filled = ~cells.is_number_gap(texts[:-1]) & (counts > 0)
    texts = texts[:-1][filled]
    counts = counts[filled]
    if texts.empty:
        return Guess("ignore", Message("empty"))
    sample, weights = texts[:SAMPLE], counts[:SAMPLE]

    def mostly(holds: object) -> bool:
        return bool(np.average(np.asarray(holds, float), weights=weights) >= MOSTLY)

    if mostly(cells.contain(sample, f"^(?:{cells.DATE})$")):
        return Guess("ignore", Message("dates or times"))
    nearly_all_distinct = len(texts) >= 0.9 * counts.sum()
    numeric = ~np.isnan(cells.to_numbers(sample))
    # Many different numbers beside a word or two, such as "absent", are still a measurement.
    if mostly(numeric) or (numeric.mean() >= 0.75 and weights[numeric].sum() > weights.sum() / 3):
        if not cells.has_leading_zero(texts).any():
            return _guess_numbers(name, column)
        if nearly_all_distinct:
            return _DISTINCT
        if _ID_NAME.search(name):
            return _NAMED
        return Guess("category", Message("codes with leading zeros"))
    if len(texts) > min(counts.sum() / 2, 50) and _are_sentences(sample):
        return Guess("text", Message("sentences"))
    if nearly_all_distinct and len(texts) > 5:
        return _DISTINCT
    if len(texts) > limits.VALUES:
        return _TOO_MANY
    if len(texts) == counts.sum():
        return Guess("category", Message("a few words or codes"))
    return Guess("category", Message("words or codes that repeat"))


def _guess_numbers(name: str, column: Column) -> Guess:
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
    if (numbers % 1).any():
        return Guess("number", Message("numbers with decimals"))
    distinct = len(pd.unique(numbers))
    if distinct == len(numbers) >= 4 and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all():
        return _ROW_NUMBER
    if _ID_NAME.search(name) or (name == "(1)" and distinct == len(numbers)):
        return _NAMED
    if distinct <= min(FEW_VALUES, len(numbers) / 2):
        return Guess("category", Message("a few whole numbers"))
    if all(re.fullmatch(cells.DATE, cells.spell(number)) for number in numbers[:SAMPLE]):
        return Guess("ignore", Message("dates or times"))
    if distinct <= FEW_VALUES:
        return Guess("number", Message("whole numbers that seldom repeat"))
    return Guess("number", Message("many different numbers"))


def _are_sentences(texts: "pd.Series[str]") -> bool:
    # A Chinese word is about two characters long. A full name has under three words.
    words = texts.str.count(" ") + 1 + texts.str.count("[一-鿿]") / 2
    return bool(words.mean() >= 3.5 or (words.mean() >= 2.5 and texts.str.len().mean() >= 18))


def guess_target(table: Table) -> str:
    """Choose the column that is named as a class, or else the last that can be one."""
    last_first = list(reversed(list(table.columns)))
    named = [n for wanted in CLASS_NAMES for n in last_first if n.casefold() == wanted]
    for name in named:
        # Beside x, a column y may be a coordinate.
        if name.casefold() != "y" or can_be_class(name, table[name]):
            return name
    for name in last_first:
        if can_be_class(name, table[name]):
            return name
    for name in last_first:  # too small a table for a class to repeat, or only one class
        if guess_kind(name, table[name]).kind == "category":
            return name
    raise InputError(
        Message(
            "No column looks like a class: one whose few labels repeat, such as yes and no. "
            "Add one, or choose the column to predict."
        )
    )


def can_be_class(name: str, column: Column) -> bool:
    kind = guess_kind(name, column).kind
    if kind == "number":
        numbers = column.numbers[~np.isnan(column.numbers)]
        distinct = np.unique(numbers)
        # Labels count up, as 1 to 26 do; a measurement's values lie scattered.
        counting = distinct[0] in (0, 1) and (np.diff(distinct) == 1).all()
        return bool(counting and 2 <= len(distinct) <= min(limits.CLASSES, len(numbers) / 2))
    return kind == "category" and 2 <= len(column.categories.values) <= limits.CLASSES


def resolve(
    table: Table, target: object, kinds: Mapping[str, str] | None
) -> tuple[str, dict[str, str]]:
    """Settle the class column and every other column's kind: as given, else as guessed."""
    if not len(table) or not table.columns:
        raise InputError(Message("The table has no data rows. Add rows under the header."))
    given = {table.name_of(name): kind for name, kind in (kinds or {}).items()}
    for name, kind in given.items():
        if not isinstance(kind, str) or kind not in KINDS:
            raise not_a_choice(f"kinds[{name!r}]", kind, tuple(KINDS))
    label = guess_target(table) if target is None else table.name_of(target)
    return label, {
        name: given.get(name) or guess_kind(name, column).kind
        for name, column in table.columns.items()
        if name != label
    }


def not_a_choice(option: str, value: object, choices: tuple[str, ...]) -> InputError:
    return InputError(
        Message(
            "{option} cannot be {value}. Choose from: {choices}.",
            option=option,
            value=repr(value),
            choices=", ".join(map(repr, choices)),
        )
    )
