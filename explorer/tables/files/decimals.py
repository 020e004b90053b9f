"""Decide whether a comma is a decimal mark or groups thousands, and write numbers with a point."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.tables import cells
from explorer.tables.column import Column
from explorer.tables.files.records import FileFormat
from explorer.tables.table import Table


@dataclass(frozen=True)
class Ambiguity:
    """A cell such as 1,234 can be read in two ways, and its file never shows which is meant."""

    column: str
    text: str
    read_as: float

    @property
    def sign(self) -> Message:
        return Message(
            "“{text}” in “{name}” may have decimals or thousands. It was read as {number}.",
            text=self.text,
            name=self.column,
            number=cells.spell(self.read_as),
        )


@dataclass(frozen=True)
class _Evidence:
    mark: str | None  # the mark with which more of the cells are numbers
    ambiguous: str | None  # a cell that is one number with a point and another with a comma


def with_points(table: Table, file_format: FileFormat) -> tuple[Table, str, Ambiguity | None]:
    """Return the table with decimal points, the mark that it used, and any ambiguous cell."""
    semicolons = file_format.separator == ";"  # which hint at decimal commas
    if file_format.decimal != "," and not semicolons and not _has_comma_after_digit(table):
        return table, ".", None

    evidence = _evidence_by_column(table)
    marks = {shown.mark for shown in evidence.values() if shown.mark}
    unanimous_mark = marks.pop() if len(marks) == 1 else None

    columns = dict(table.columns)
    table_mark = "."
    ambiguity = None
    for name, shown in evidence.items():
        mark = file_format.decimal or shown.mark or unanimous_mark
        if mark is None:
            assert shown.ambiguous is not None
            has_comma = "," in shown.ambiguous
            mark = "," if has_comma and semicolons else "."
            if ambiguity is None and (has_comma or semicolons):
                [number] = cells.to_numbers(pd.Series([shown.ambiguous], dtype="str"), mark)
                ambiguity = Ambiguity(name, shown.ambiguous, number)
        if mark == ",":
            columns[name] = _commas_to_points(table[name])
            table_mark = ","
    return replace(table, columns=columns), table_mark, ambiguity


def _has_comma_after_digit(table: Table) -> bool:
    return any(cells.contain(column.texts, "[0-9],").any() for column in table.columns.values())


def _evidence_by_column(table: Table) -> dict[str, _Evidence]:
    evidence = {name: _evidence(column) for name, column in table.columns.items()}
    return {name: shown for name, shown in evidence.items() if shown}


def _evidence(column: Column) -> _Evidence | None:
    """Read a column with each mark. Return None unless it has numbers to which the mark matters."""
    texts = column.texts
    if not cells.contain(texts, "[0-9][.,]|[.,][0-9]").any():
        return None
    texts = texts[~cells.is_number_gap(texts)]
    with_point = cells.to_numbers(texts, ".")
    with_comma = cells.to_numbers(texts, ",")
    point_fits = ~np.isnan(with_point)
    comma_fits = ~np.isnan(with_comma)
    if texts.empty or (point_fits | comma_fits).mean() < 1 / 3:
        return None
    differing = texts[point_fits & comma_fits & (with_point != with_comma)]
    ambiguous = None if differing.empty else differing.iloc[0]
    if point_fits.sum() > comma_fits.sum():
        return _Evidence(".", ambiguous)
    if comma_fits.sum() > point_fits.sum():
        return _Evidence(",", ambiguous)
    return None if ambiguous is None else _Evidence(None, ambiguous)


def _commas_to_points(column: Column) -> Column:
    texts = column.texts
    numeric = ~np.isnan(cells.to_numbers(texts, ","))
    return replace(column, cells=texts.mask(numeric, cells.unformatted(texts, ",")))
