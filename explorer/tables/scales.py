"""Compare the unit of a column to predict with the one that it had in training."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from explorer.locales import Message
from explorer.tables import buffers
from explorer.tables.cells import Floats, spell
from explorer.tables.column import Column
from explorer.tables.findings import Finding
from explorer.tables.table import Table

SAMPLE = 2000  # evenly spaced cells, from which a long column's size is estimated
FEWEST_SAMPLED = 20  # non-zero numbers. With fewer, the whole column is read
PERCENT = "%"


@dataclass(frozen=True)
class Scale:
    unit: str
    size: float  # the mean absolute value of the non-zero numbers, or 0 if there are none

    @staticmethod
    def of(column: Column) -> "Scale":
        numbers = column.numbers
        sizes = _non_zero_sizes(numbers[:: len(numbers) // SAMPLE + 1])
        if len(sizes) < FEWEST_SAMPLED:
            sizes = _non_zero_sizes(numbers)
        return Scale(unit_of(column), float(sizes.mean()) if len(sizes) else 0)

    def factor_for(self, new: "Scale") -> float:
        """Return the factor that converts a new column's numbers to this scale.

        A workbook has 0.12 where a CSV has 12%. A column with no sign may hold either 0.12 or 12,
        so it is taken for fractions only if its numbers are over ten times smaller.
        """
        units = self.unit, new.unit
        if units == (PERCENT, "") and self.size > 10 * new.size > 0:
            return 100
        if units == ("", PERCENT) and new.size > 10 * self.size > 0:
            return 0.01
        return 1


def _non_zero_sizes(numbers: Floats) -> Floats:
    """Return the absolute values without zeros and gaps, which are the same in any unit."""
    sizes = np.abs(numbers)
    return sizes[sizes > 0]


def unit_of(column: Column) -> str:
    """Return the unit that a file gave a column, or the percent sign that its cells still have."""
    if column.unit or column.holds_numbers:
        return column.unit
    texts = buffers.arrow(column.texts)
    if buffers.is_within(texts, "&", "~"):  # a range of ASCII that lacks the percent sign
        return ""
    has_sign = any(pc.any(pc.ends_with(texts, sign)).as_py() for sign in "%％")
    return PERCENT if has_sign else ""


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
    """Return a warning if a column has one unit in training and another in the new file."""
    if not old or not new or old.casefold() == new.casefold():
        return None
    message = Message(
        "the numbers are in {new}, but the model learnt from numbers in {old}, and nothing was "
        "converted. Do not trust the answers until both have one unit.",
        old=old,
        new=new,
    )
    return Finding("unit", message, columns=(name,))
