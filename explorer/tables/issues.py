"""What may have been misread, each with its cure."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.locales import Message
from explorer.tables.cells import DASHES
from explorer.tables.dataset import Dataset
from explorer.tables.files.layout_issues import LAYOUT_CHECKS
from explorer.tables.identifiers import is_named_as_identifier
from explorer.tables.kinds import FEW_VALUES, ROW_NUMBER, SELDOM_REPEATING
from explorer.tables.odd_values import OddValues, odd_values, unread_numbers
from explorer.tables.sideways import upright
from explorer.tables.steps import EmptyStrays, MendLayout, MergeCase, Respell, Turn, take
from explorer.tables.table import some

SIDEWAYS = "sideways"
GAP_WORDS = ("NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "n.a.", "N.A.", "n.a", "k.A.")


@dataclass(frozen=True)
class DataIssue:
    key: str  # the same for as long as the doubt stands
    sign: Message
    cure: Message | None = None
    cured: Callable[[], Dataset] | None = None
    settled: bool = False  # the usual reading was taken, and the other is only on offer


def issues(data: Dataset, dismissed: Collection[str] = ()) -> Iterator[DataIssue]:
    """Find what may have been misread, apart from the issues whose keys are dismissed."""
    if SIDEWAYS not in dismissed and (turned := upright(data.table)) is not None:
        sign = Message(
            "This table seems to lie on its side, with a row for each of {names}.",
            names=some(f"“{name}”" for name in turned.columns),
        )
        turn = Turn(None)
        yield DataIssue(SIDEWAYS, sign, turn.description, partial(take, data, turn))
        return
    for check in LAYOUT_CHECKS:
        found = check.__name__ not in dismissed and check(data.table)
        if found:
            step = MendLayout(None, check.__name__, found.cure)
            yield DataIssue(check.__name__, found.sign, found.cure, partial(take, data, step))
            return  # until it is mended or left, the columns' kinds mean little
    for name in data.table.columns:
        found_here = _of_column(data, name, dismissed)
        yield from (issue for issue in found_here if issue.key not in dismissed)


def _of_column(data: Dataset, name: str, dismissed: Collection[str]) -> Iterator[DataIssue]:
    column, reads = data.table[name], data.reads(name)
    odd = list(odd_values(name, column, reads))
    yield from (_respelling(data, name, values) for values in odd)
    if reads == "numbers":
        cures = [_respelling(data, name, values) for values in unread_numbers(name, column)]
        yield from [cure for cure in cures if cure.key not in dismissed] or _strays(data, name)
    elif reads == "categories":
        named = {value for values in odd for value in values.meanings}
        yield from _gap_words(data, name, named)
        yield from _letter_case(data, name)
        yield from _initials(data, name)
    if name != data.target:
        yield from _uncounted(data, name)


def _respelling(data: Dataset, name: str, odd: OddValues) -> DataIssue:
    cured = partial(take, data, Respell(name, tuple(odd.meanings.items())))
    return DataIssue(f"{odd.topic} {name}", odd.sign, odd.cure, cured)


def _uncounted(data: Dataset, name: str) -> Iterator[DataIssue]:
    """Offer to count a few small whole numbers, which a short table leaves in doubt."""
    guess = data.guesses[name]
    is_index = name == "(1)" or is_named_as_identifier(name)
    if guess not in (ROW_NUMBER, SELDOM_REPEATING) or is_index:
        return
    numbers = data.table[name].numbers
    numbers = numbers[~np.isnan(numbers)]
    if not len(numbers) or np.abs(numbers).max() > FEW_VALUES or (numbers % 1).any():
        return
    if guess == ROW_NUMBER:
        sign = Message("“{name}” is ignored, since it looks like a row number.", name=name)
    else:
        sign = Message("“{name}” has a few whole numbers, and is read as a measurement.", name=name)
    counted = partial(data.with_role, name, "category")
    yield DataIssue(f"count {name}", sign, Message("Count its values"), counted)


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
        yield DataIssue(
            f"stray {name}",
            sign,
            Message("Make them missing"),
            partial(take, data, EmptyStrays(name)),
        )


def _gap_words(data: Dataset, name: str, named: Collection[str]) -> Iterator[DataIssue]:
    categories = data.table[name].categories
    signs = any(value.startswith(("+", "＋", "±")) for value in categories.values)
    words = GAP_WORDS if signs else GAP_WORDS + DASHES
    if found := [value for value in categories.values if value in words and value not in named]:
        sign = Message(
            "“{value}” in “{name}” is counted as a value, but may mean that the cell is missing.",
            value=found[0],
            name=name,
        )
        cured = partial(take, data, Respell(name, tuple((value, "") for value in found)))
        yield DataIssue(f"gap {name}", sign, Message("Make them missing"), cured)


def _letter_case(data: Dataset, name: str) -> Iterator[DataIssue]:
    categories = data.table[name].categories
    if categories.merged:
        cured = partial(take, data, MergeCase(name, False))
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
        cured = partial(take, data, MergeCase(name, True))
        yield DataIssue(f"apart {name}", sign, Message("Merge them"), cured)


def _initials(data: Dataset, name: str) -> Iterator[DataIssue]:
    if meant := data.table[name].categories.initials:
        sign = Message(
            "In “{name}”, do these mean the same? {pairs}.",
            name=name,
            pairs=some(f"{letter} = {word}" for letter, word in meant.items()),
        )
        yield DataIssue(
            f"initials {name}",
            sign,
            Message("Merge them"),
            partial(take, data, Respell(name, tuple(meant.items()))),
        )
