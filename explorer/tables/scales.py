"""Compare the unit of a column to predict with the one that it had in training."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.tables import buffers
from explorer.tables.cells import spell
from explorer.tables.column import Column
from explorer.tables.findings import Finding
from explorer.tables.table import Table

HEAD = 200  # cells that show a column's sign and size
PERCENT = "%"


@dataclass(frozen=True)
class Scale:
    unit: str
    size: float  # the mean of the first numbers, without their signs. 0 if there are none

    @staticmethod
    def of(column: Column) -> "Scale":
        known = column.numbers[:HEAD][np.isfinite(column.numbers[:HEAD])]
        return Scale(unit_of(column), float(np.abs(known).mean()) if len(known) else 0)

    def factor_for(self, new: "Scale") -> float:
        """Find the factor: a workbook has 0.12 where a CSV has 12%. Sizes tell a bare 12."""
        if (self.unit, new.unit) == (PERCENT, "") and self.size > 10 * new.size > 0:
            return 100
        return 0.01 if (self.unit, new.unit) == ("", PERCENT) and new.size > 10 * self.size else 1


def unit_of(column: Column) -> str:
    """Return the unit that a file gave a column, or the percent sign that its cells still have."""
    if column.unit or column.holds_numbers:
        return column.unit
    head = buffers.arrow(column.texts)[:HEAD]
    if buffers.is_within(head, "&", "~"):  # which is past the percent sign
        return ""
    return PERCENT if any(text.endswith(("%", "％")) for text in head.to_pylist()) else ""


def rescaled(scales: Mapping[str, Scale], rows: Table) -> tuple[Table, list[Message]]:
    """Convert between percentages and fractions, and say where that was done."""
    columns, notes = dict(rows.columns), []
    for name in (name for name in scales if name in columns):
        if PERCENT not in (scales[name].unit, unit_of(columns[name])):
            continue
        if (factor := scales[name].factor_for(Scale.of(columns[name]))) != 1:
            numbers = (columns[name].numbers * factor).round(12)
            columns[name] = Column(pd.Series(numbers, rows.index))
            note = Message(
                "“{name}” is in percent in one file and in fractions in the other, so its new "
                "values are multiplied by {factor}.",
                name=name,
                factor=spell(factor),
            )
            notes.append(note)
    return replace(rows, columns=columns), notes


def another_unit(name: str, old: str, new: str) -> Finding | None:
    if not old or not new or old.casefold() == new.casefold():
        return None
    message = Message(
        "the numbers are in {new}, but the model learnt from numbers in {old}, and nothing was "
        "converted. Do not trust the answers until both have one unit.",
        old=old,
        new=new,
    )
    return Finding("unit", message, columns=(name,))
