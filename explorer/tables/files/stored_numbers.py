"""Keep a workbook's stored numbers out of the choice between decimal points and commas."""

from collections.abc import Set
from dataclasses import replace

from explorer.tables.files.decimals import Ambiguity, with_points
from explorer.tables.files.records import FileFormat
from explorer.tables.table import Table


def typed_with_points(
    table: Table, file_format: FileFormat, stored: Set[str]
) -> tuple[Table, str, Ambiguity | None]:
    """Do as `with_points`, but pass over the cells whose text is that of a stored number."""
    if not stored:
        return with_points(table, file_format)
    listed = list(stored)
    is_stored = {name: column.texts.isin(listed) for name, column in table.columns.items()}
    typed = {
        name: replace(column, cells=column.texts.mask(is_stored[name], ""))
        for name, column in table.columns.items()
    }
    pointed, mark, ambiguity = with_points(replace(table, columns=typed), file_format)
    columns = {
        name: replace(column, cells=column.texts.mask(is_stored[name], table[name].texts))
        for name, column in pointed.columns.items()
    }
    return replace(table, columns=columns), mark, ambiguity
