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
    """A cell such as 1,234, in a file that never shows which way it is meant."""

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
    mark: str | None  # the mark that most of the telling cells need
    either: str | None  # a cell that is one number with a point and another with a comma


def with_points(table: Table, form: FileFormat) -> tuple[Table, str, Ambiguity | None]:
    """The table with decimal points, the mark that it used, and what is still in doubt."""
    commas = (cells.contain(column.texts, "[0-9],").any() for column in table.columns.values())
    if form.decimal != "," and form.separator != ";" and not any(commas):
        return table, ".", None
    evidence = {n: e for n, column in table.columns.items() if (e := _evidence(column))}
    marks = {e.mark for e in evidence.values() if e.mark}
    usual = form.decimal or (min(marks) if len(marks) == 1 else None)
    columns, issue, used = dict(table.columns), None, "."
    for name, found in evidence.items():
        mark = form.decimal or found.mark or usual
        if mark is None:
            assert found.either is not None
            has_comma = "," in found.either
            mark = "," if has_comma and form.separator == ";" else "."
            if has_comma or form.separator == ";":
                [number] = cells.to_numbers(pd.Series([found.either], dtype="str"), mark)
                issue = issue or Ambiguity(name, found.either, number)
        if mark == ",":
            columns[name], used = _repointed(table[name]), ","
    return replace(table, columns=columns), used, issue


def _evidence(column: Column) -> _Evidence | None:
    """None unless these are numbers, and the choice of mark matters to them."""
    texts = column.texts
    if not cells.contain(texts, "[0-9][.,]|[.,][0-9]").any():
        return None
    texts = texts[~cells.is_number_gap(texts)]
    point, comma = cells.to_numbers(texts, "."), cells.to_numbers(texts, ",")
    as_point, as_comma = ~np.isnan(point), ~np.isnan(comma)
    if texts.empty or (as_point | as_comma).mean() < 1 / 3:
        return None
    lead = int(as_point.sum()) - int(as_comma.sum())
    either = texts[as_point & as_comma & (point != comma)]
    if not lead and either.empty:
        return None
    mark = "." if lead > 0 else "," if lead < 0 else None
    return _Evidence(mark, None if either.empty else either.iloc[0])


def _repointed(column: Column) -> Column:
    texts = column.texts
    numeric = ~np.isnan(cells.to_numbers(texts, ","))
    return replace(column, cells=texts.mask(numeric, cells.undressed(texts, ",")))
