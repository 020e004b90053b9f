"""Choose a saved table's separator and decimal mark: those of the file that it came from."""

from explorer.tables import cells
from explorer.tables.column import Column
from explorer.tables.dataset import Dataset
from explorer.tables.files.reading import Reading
from explorer.tables.files.writing import PLAIN, CsvFormat
from explorer.tables.table import Table

SPREADSHEET_SEPARATORS = (",", ";", "\t", "|")
_POINT = r"^[^.]*[0-9]\.[0-9][^.]*$"  # just one, which a date does not have
_COMMA = "[0-9],[0-9]"


def table_format(data: Dataset) -> CsvFormat:
    """Return the format in which to save a dataset's table."""
    reading = data.source.reading
    if reading is None:
        return PLAIN
    separator = separator_of(reading, is_pasted=not data.source.file_name)
    if not has_decimal_commas(reading):
        return CsvFormat(separator)
    names = frozenset(name for name in data.table.columns if _takes_commas(name, data, reading))
    return CsvFormat(separator, names)


def predictions_format(table: Table, given: int, data: Dataset, file: Reading | None) -> CsvFormat:
    """Return the format for predictions of a file's rows, or else of the dataset's own.

    The first `given` columns came with the rows. A file's own cells already have its mark.
    """
    reading = file or data.source.reading
    if reading is None:
        return PLAIN
    separator = separator_of(reading, is_pasted=not file and not data.source.file_name)
    if not has_decimal_commas(reading):
        return CsvFormat(separator)
    original, added = list(table.columns)[:given], list(table.columns)[given:]
    names = {name for name in added if table[name].holds_numbers}
    if _are_measurements(data.table[data.target]):
        names.add(added[0])  # the predicted class
    if file is None:
        names |= table_format(data).comma_columns
    elif file.extent is None:  # its cells are as they were read, with points
        names |= {name for name in original if _are_measurements(table[name])}
    return CsvFormat(separator, frozenset(names))


def separator_of(reading: Reading, is_pasted: bool) -> str:
    """Return the file's separator, or the usual one for a paste or a rare separator."""
    separator = reading.file_format.separator
    if not is_pasted and separator and separator in SPREADSHEET_SEPARATORS:
        return separator
    return ";" if has_decimal_commas(reading) else ","


def has_decimal_commas(reading: Reading) -> bool:
    """Say whether the file's mark is a comma. Where it has no decimals, semicolons imply that."""
    if reading.asked.decimal:
        return reading.asked.decimal == ","
    if reading.file_format.decimal == ",":
        return True
    if reading.file_format.separator != ";":
        return False
    columns = reading.table.columns.values()
    return not any(_count(column, _POINT) and _are_measurements(column) for column in columns)


def _takes_commas(name: str, data: Dataset, reading: Reading) -> bool:
    """Give a column the mark that it had in the file. Failing that, only numbers get commas."""
    if reading.extent and name in reading.table.columns and _count(reading.table[name], _POINT):
        return _count(reading.as_written()[name], _COMMA) > _count(reading.table[name], _COMMA)
    return data.reads(name) in ("numbers", "counts", "weights")


def _are_measurements(column: Column) -> bool:
    """Tell numbers from words, dates and versions."""
    return len(column.strays) <= len(column.cells) / 4 and not column.versions


def _count(column: Column, pattern: str) -> int:
    return int(cells.contain(column.texts, pattern).sum())
