"""What may have been misread, each with its cure."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.locales import Message
from explorer.tables.cells import DASHES
from explorer.tables.column import Bools
from explorer.tables.dataset import Dataset
from explorer.tables.files.layout_issues import LAYOUT_CHECKS
from explorer.tables.table import Table, some

GAP_WORDS = ("NA", "N/A", "n/a", "NaN", "nan", "null", "NULL")


@dataclass(frozen=True)
class DataIssue:
    key: str  # the same for as long as the doubt stands
    sign: Message
    cure: Message | None = None
    cured: Callable[[], Dataset] | None = None
    settled: bool = False  # the usual reading was taken, and the other is only on offer


def issues(data: Dataset) -> Iterator[DataIssue]:
    for find in LAYOUT_CHECKS:
        if found := find(data.table):
            yield DataIssue(
                find.__name__, found.sign, found.cure, partial(_afresh, data, found.mended)
            )
            return  # until it is mended, the columns' kinds mean little
    for name in data.table.columns:
        if data.reads(name) == "numbers":
            yield from _strays(data, name)
        elif data.reads(name) == "categories":
            yield from _gap_words(data, name)
            yield from _letter_case(data, name)
            yield from _initials(data, name)


def _afresh(data: Dataset, table: Table) -> Dataset:
    """Kinds are guessed again, since the misplaced row misled the first guess."""
    guessed = replace(Dataset.guessed(table, data.source), loaded=data.original)
    return guessed.with_choices_of(data, dict(zip(data.table.columns, table.columns, strict=True)))


def _emptied(data: Dataset, name: str, where: Bools) -> Dataset:
    return data.with_column(name, cells=data.table[name].texts.mask(where, ""))


def _strays(data: Dataset, name: str) -> Iterator[DataIssue]:
    column = data.table[name]
    if len(strays := column.strays):
        sign = Message(
            "“{name}” holds numbers, but row {row:,} has “{value}”. Cells like it: {count:,}.",
            name=name,
            row=int(strays[0]) + 1,
            value=column.texts.array[strays[0]][:40],
            count=len(strays),
        )
        where = np.isin(np.arange(len(data.table)), strays)
        yield DataIssue(
            f"stray {name}",
            sign,
            Message("Make them missing"),
            partial(_emptied, data, name, where),
        )


def _gap_words(data: Dataset, name: str) -> Iterator[DataIssue]:
    categories = data.table[name].categories
    signs = any(value.startswith(("+", "＋", "±")) for value in categories.values)
    words = GAP_WORDS if signs else GAP_WORDS + DASHES
    if found := [v for v, value in enumerate(categories.values) if value in words]:
        sign = Message(
            "“{value}” in “{name}” is counted as a value, but may mean that the cell is missing.",
            value=categories.values[found[0]],
            name=name,
        )
        cured = partial(_emptied, data, name, np.isin(categories.codes, found))
        yield DataIssue(f"gap {name}", sign, Message("Make them missing"), cured)


def _letter_case(data: Dataset, name: str) -> Iterator[DataIssue]:
    categories = data.table[name].categories
    if categories.merged:
        cured = partial(data.with_column, name, merge_case=False)
        sign, cure = categories.merge_note(name), Message("Keep them apart")
        yield DataIssue(f"merged {name}", sign, cure, cured, settled=True)
    folded = Counter(value.casefold() for value in categories.values)
    if alike := [value for value in categories.values if folded[value.casefold()] > 1]:
        sign = Message(
            "“{name}” has values that differ only in letter case, and are kept apart: {values}. "
            "Do they mean the same?",
            name=name,
            values=some(alike),
        )
        cured = partial(data.with_column, name, merge_case=True)
        yield DataIssue(f"apart {name}", sign, Message("Merge them"), cured)


def _initials(data: Dataset, name: str) -> Iterator[DataIssue]:
    if meant := data.table[name].categories.initials:
        sign = Message(
            "In “{name}”, do these mean the same? {pairs}.",
            name=name,
            pairs=some(f"{letter} = {word}" for letter, word in meant.items()),
        )
        yield DataIssue(
            f"initials {name}", sign, Message("Merge them"), partial(_respelt, data, name, meant)
        )


def _respelt(data: Dataset, name: str, meant: dict[str, str]) -> Dataset:
    return data.with_column(name, cells=data.table[name].texts.replace(meant))
