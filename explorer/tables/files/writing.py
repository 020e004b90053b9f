"""Save a table so that Excel opens it rightly, and runs none of it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.tables import buffers, cells
from explorer.tables.column import Column
from explorer.tables.files.lines import joined
from explorer.tables.table import Table

# Text that already looks escaped is escaped again, so that reading it back is exact.
_FORMULA = "'*(?:[=@＝＠]|[-+＋－].)"


def to_csv(table: Table) -> str:
    return "".join(csv_pieces(table))


def csv_pieces(table: Table) -> Iterator[str]:
    """Yield the text of `to_csv` in pieces, so that a large file is never held whole."""
    header = pd.Series(list(table.columns), dtype="str")
    columns = [column.texts for column in table.columns.values()]
    # Unquoted, a semicolon in a cell could be taken for the separator.
    confusable = any(cells.contain(texts, "[;|\t]").any() for texts in [header, *columns])
    needs_quotes = '[,"\r\n]'
    if confusable:
        needs_quotes = "^"
    elif len(columns) == 1:
        needs_quotes += "|^$"  # or the row would be a blank line

    # Without the byte order mark, Excel reads UTF-8 in the local code page.
    yield "\ufeff" + ",".join(_quoted(_escaped(header), needs_quotes)) + "\r\n"
    written = [_quoted(_escaped(texts), needs_quotes) for texts in columns]
    yield from joined(written, before="", between=",", after="\r\n")


def _quoted(texts: "pd.Series[str]", pattern: str) -> "pd.Series[str]":
    """Put quotes around the texts that match a pattern."""
    matching = cells.contain(texts, pattern)
    if not matching.any():
        return texts
    return texts.mask(matching, '"' + texts.str.replace('"', '""') + '"')


def unescaped(table: Table) -> Table:
    """Remove the apostrophes that `to_csv` puts before text that looks like a formula."""
    names = _unescaped(pd.Series(list(table.columns), dtype="str"))
    if not names.is_unique:
        names = pd.Series(list(table.columns))
    columns = map(_unescaped_column, table.columns.values())
    return replace(table, columns=dict(zip(names, columns, strict=True)))


def _unescaped_column(column: Column) -> Column:
    texts = _unescaped(column.texts)
    return column if texts is column.texts else replace(column, cells=texts)


def _escaped(texts: "pd.Series[str]") -> "pd.Series[str]":
    risky = cells.contain(texts, f"^{_FORMULA}")
    if not risky.any():
        return texts
    risky[risky] = np.isnan(cells.to_numbers(texts[risky]))  # a signed number is no formula
    return texts.mask(risky, "'" + texts) if risky.any() else texts


def _unescaped(texts: "pd.Series[str]") -> "pd.Series[str]":
    if not buffers.has_any(buffers.arrow(texts), "'"):
        return texts
    return texts.mask(texts.str.match(f"'{_FORMULA}"), texts.str[1:])
