"""Write a table as CSV that Excel opens correctly, with no cell run as a formula."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.tables import buffers, cells
from explorer.tables.column import Bools, Column
from explorer.tables.files.lines import joined
from explorer.tables.findings import quoted
from explorer.tables.table import Table

# Text that already looks escaped is escaped again, so that reading it back is exact.
_FORMULA = "'*(?:[=@＝＠]|[-+＋－].)"
_DECIMAL = r"^[-+]?[0-9]*\.[0-9]+(?:[eE][-+]?[0-9]+)?%?$"
# A column never changes, so after an edit only the edited one is searched again.
_FIRST_ESCAPED: WeakKeyDictionary[Column, str] = WeakKeyDictionary()


@dataclass(frozen=True)
class CsvFormat:
    separator: str = ","
    comma_columns: frozenset[str] = frozenset()  # whose decimal points are written as commas


PLAIN = CsvFormat()


def to_csv(table: Table, csv_format: CsvFormat = PLAIN) -> str:
    return "".join(csv_pieces(table, csv_format))


def csv_pieces(table: Table, csv_format: CsvFormat = PLAIN) -> Iterator[str]:
    """Yield the text of `to_csv` in pieces, so that a large file is never held whole."""
    separator = csv_format.separator
    header = pd.Series(list(table.columns), dtype="str")
    columns = [
        _with_commas(column.texts) if name in csv_format.comma_columns else column.texts
        for name, column in table.columns.items()
    ]
    needs_quotes = f'[{separator}"\r\n]'
    if _hides_separator(header, columns, separator):
        needs_quotes = "^"
    elif len(columns) == 1:
        needs_quotes += "|^$|,[^0-9]"  # or the row would be a blank line, or be split

    # Without the byte order mark, Excel reads UTF-8 in the local code page.
    yield "\ufeff" + separator.join(_quoted(_escaped(header), needs_quotes)) + "\r\n"
    written = [_quoted(_escaped(texts), needs_quotes) for texts in columns]
    yield from joined(written, before="", between=separator, after="\r\n")


def _hides_separator(
    header: "pd.Series[str]", columns: list["pd.Series[str]"], separator: str
) -> bool:
    """Return whether a mark in an unquoted cell could be taken for the separator."""
    if separator != "," and cells.contain(header, ",").any():
        return True
    others = "[;|\t]".replace(separator, "")
    return any(cells.contain(texts, others).any() for texts in [header, *columns])


def _with_commas(texts: "pd.Series[str]") -> "pd.Series[str]":
    return texts.mask(cells.contain(texts, _DECIMAL), texts.str.replace(".", ","))


def apostrophe_note(table: Table) -> Message | None:
    """Return whether saving puts an apostrophe before some of a table's cells, if it does."""
    header = Column(pd.Series(list(table.columns), dtype="str"))
    for column in [header, *table.columns.values()]:
        if column not in _FIRST_ESCAPED:
            _FIRST_ESCAPED[column] = _first_escaped(column)
        if text := _FIRST_ESCAPED[column]:
            return Message(
                "Cells such as {cell} are saved with an apostrophe in front, so that a "
                "spreadsheet does not run them as formulas.",
                cell=quoted([text]),
            )
    return None


def _first_escaped(column: Column) -> str:
    if column.holds_numbers:
        return ""
    texts = column.texts
    if not column.is_unread_text:
        texts = texts[np.isnan(column.numbers)]
    risky = _like_formulas(texts)
    return str(texts.iloc[int(risky.argmax())]) if risky.any() else ""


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
    risky = _like_formulas(texts)
    return texts.mask(risky, "'" + texts) if risky.any() else texts


def _like_formulas(texts: "pd.Series[str]") -> Bools:
    """Mark the texts that a spreadsheet would run as formulas. Signed numbers are safe."""
    risky = cells.contain(texts, f"^{_FORMULA}")
    for decimal in ".,":
        if risky.any():
            risky[risky] = np.isnan(cells.to_numbers(cells.tidy(texts[risky]), decimal))
    return risky


def _unescaped(texts: "pd.Series[str]") -> "pd.Series[str]":
    if not buffers.has_any(buffers.arrow(texts), "'"):
        return texts
    return texts.mask(texts.str.match(f"'{_FORMULA}"), texts.str[1:])
