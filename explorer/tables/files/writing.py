"""Save a table so that Excel opens it rightly, and runs none of it."""

import csv
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from explorer.tables import cells
from explorer.tables.table import Table

# Text that already looks escaped is escaped again, so that reading it back is exact.
_FORMULA = "'*(?:[=@＝＠]|[-+＋－].)"


def to_csv(table: Table) -> str:
    frame = pd.DataFrame({name: _escaped(column.texts) for name, column in table.columns.items()})
    header = _escaped(pd.Series(list(table.columns), dtype="str")).tolist()
    # Unquoted, a semicolon in a cell could be taken for the separator.
    every = [pd.Series(header), *(column.texts for column in table.columns.values())]
    confusable = any(cells.contain(texts, "[;|\t]").any() for texts in every)
    quoting: Literal[0, 1] = csv.QUOTE_ALL if confusable else csv.QUOTE_MINIMAL
    # Without the byte order mark, Excel reads UTF-8 in the local code page.
    return "\ufeff" + frame.to_csv(
        index=False, header=header, quoting=quoting, lineterminator="\r\n"
    )


def unescaped(table: Table) -> Table:
    """Remove the apostrophes that `to_csv` puts before text that looks like a formula."""
    names = _unescaped(pd.Series(list(table.columns), dtype="str"))
    if not names.is_unique:
        names = pd.Series(list(table.columns))
    columns = [replace(column, cells=_unescaped(column.texts)) for column in table.columns.values()]
    return replace(table, columns=dict(zip(names, columns, strict=True)))


def _escaped(texts: "pd.Series[str]") -> "pd.Series[str]":
    risky = np.array(texts.str.match(_FORMULA), bool)
    risky[risky] = np.isnan(cells.to_numbers(texts[risky]))  # a signed number is no formula
    return texts.mask(risky, "'" + texts) if risky.any() else texts


def _unescaped(texts: "pd.Series[str]") -> "pd.Series[str]":
    if not cells.contain(texts, "^'").any():
        return texts
    return texts.mask(texts.str.match(f"'{_FORMULA}"), texts.str[1:])
