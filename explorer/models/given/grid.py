"""The probability grid: a model's table of typed cells, and how a block is pasted into it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.given.blocks import Block, Corner
from explorer.tables.findings import quoted

Model = TypeVar("Model")


@dataclass(frozen=True)
class Axis(Generic[Model]):
    """The rows or the columns of a grid."""

    names: Callable[[Model], Sequence[str]]
    renamed: Callable[[Model, int, str], Model] | None = None  # None if the names are fixed
    grown: Callable[[Model], Model] | None = None  # by one. None if the size is fixed
    most: int = 0  # to which it may grow

    def room(self, model: Model) -> int:
        """Return how many rows or columns the axis can hold."""
        return max(self.most, len(self.names(model)))

    def positions(self, model: Model, start: int, size: int, names: Sequence[str]) -> list[int]:
        """Choose a position for each pasted line: by its name if known, or else the next free."""
        if not names:
            return list(range(start, start + size))
        # An exact spelling comes last, and so wins over one in another letter case.
        here = [(i, name) for i, name in enumerate(self.names(model)) if name]
        known = {name.casefold(): i for i, name in here} | {name: i for i, name in here}
        found = {j: known[name] for j, name in enumerate(names) if name in known}
        for j, name in enumerate(names):
            if j not in found and known.get(name.casefold(), -1) not in (-1, *found.values()):
                found[j] = known[name.casefold()]
        free = (i for i in count(start) if i not in found.values())
        return [found[j] if j in found else next(free) for j in range(size)]

    def prepared(self, model: Model, positions: Sequence[int], names: Sequence[str]) -> Model:
        """Grow the axis to hold the positions, and give them the pasted names."""
        while self.grown and len(self.names(model)) <= max(positions, default=0):
            model = self.grown(model)
        for position, name in zip(positions, names, strict=False):
            if self.renamed and name:
                model = self.renamed(model, position, name)
        return model


def fixed(*names: str) -> Axis[Model]:
    """Make an axis whose names and size never change."""
    return Axis(lambda _model: names)


@dataclass(frozen=True)
class Grid(Generic[Model]):
    rows: Axis[Model]
    columns: Axis[Model]
    with_cell: Callable[[Model, int, int, str], Model]
    holds_probabilities: bool = True

    def pasted(
        self, model: Model, text: str, row: int = 0, column: int = 0, corner: Corner = "cell"
    ) -> Model:
        """Paste a block with its top left here, or raise InputError if it cannot be held."""
        block = Block.read(text, corner, may_be_numbered=self.holds_probabilities)
        if block.height == 1 < block.width and self.columns.room(model) == 1:
            block = block.transposed()  # a prior is printed as a row as often as not
        row_names = block.row_names
        column_names = block.column_names if any(block.column_names) else ()
        if self.rows is self.columns and block.height == block.width:
            row_names, column_names = row_names or column_names, column_names or row_names
            _check_same(row_names, column_names)
        for names in (row_names, column_names):
            _check_distinct(names)
        rows = self.rows.positions(model, row, block.height, row_names)
        self._check_room(model, rows, [])
        model = self.rows.prepared(model, rows, row_names)
        columns = self.columns.positions(model, column, block.width, column_names)
        self._check_room(model, [], columns)
        model = self.columns.prepared(model, columns, column_names)
        for i, texts in zip(rows, block.cells, strict=True):
            for j, cell in zip(columns, texts, strict=True):
                model = self.with_cell(model, i, j, cell)
        return model

    def _check_room(self, model: Model, rows: Sequence[int], columns: Sequence[int]) -> None:
        height, width = self.rows.room(model), self.columns.room(model)
        if max(rows, default=0) >= height or max(columns, default=0) >= width:
            raise InputError(
                Message(
                    "Nothing was pasted, since this table holds at most {rows} × {columns} cells. "
                    "Paste a smaller block, or start further up and to the left.",
                    rows=height,
                    columns=width,
                )
            )


def _check_distinct(names: Sequence[str]) -> None:
    if repeated := [name for i, name in enumerate(names) if name and name in names[:i]]:
        raise InputError(
            Message(
                "Nothing was pasted, since the name “{name}” comes twice. Give each line a name of "
                "its own.",
                name=repeated[0],
            )
        )


def _check_same(row_names: Sequence[str], column_names: Sequence[str]) -> None:
    if set(map(str.casefold, row_names)) != set(map(str.casefold, column_names)):
        raise InputError(
            Message(
                "Nothing was pasted, since its rows are named {rows} and its columns {columns}. "
                "Name the same states in both, with no space inside a name.",
                rows=quoted(row_names),
                columns=quoted(column_names),
            )
        )
