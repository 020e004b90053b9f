"""From a file to a table: records, then layout, then decimal marks."""

import warnings
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import cells, limits
from explorer.tables.column import Column
from explorer.tables.files.decimals import Ambiguity, with_points
from explorer.tables.files.layout import find_table
from explorer.tables.files.layout_issues import LAYOUT_CHECKS
from explorer.tables.files.records import FileFormat, records
from explorer.tables.files.writing import unescaped
from explorer.tables.kinds import not_a_choice
from explorer.tables.table import Table

LARGEST_EXACT_INTEGER = 2**53  # in a float


@dataclass(frozen=True, eq=False)
class Reading:
    """A reading holds a table of text as the user wrote it, and the choices made in reading it."""

    table: Table
    content: bytes
    asked: FileFormat  # what the caller specified
    file_format: FileFormat  # what was used, whether specified or detected
    sheets: tuple[str, ...]
    skipped_lines: list[int]
    ambiguity: Ambiguity | None


def read_table(
    source: str | PathLike[str] | bytes,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file. Columns of numbers become numeric, and gaps NaN."""
    if decimal not in (None, ".", ","):
        raise not_a_choice("decimal", decimal, (".", ","))
    data = bytes(source) if isinstance(source, bytes | bytearray) else file_bytes(Path(source))
    reading = read(data, FileFormat(sheet=sheet, encoding=encoding, decimal=decimal))
    if reading.ambiguity:
        problem = Message(
            "“{text}” in column “{name}” may have decimals or thousands. "
            'Say which mark is the decimal one: decimal="," or decimal=".".',
            text=reading.ambiguity.text,
            name=reading.ambiguity.column,
        )
        if (
            reading.file_format.separator != ","
        ):  # where commas separate cells, decimals seldom use them
            raise InputError(problem)
        warnings.warn(problem, stacklevel=2)
    table = reading.table
    # A program has no button to press, so it gets the cure and a warning.
    for check in LAYOUT_CHECKS:
        issue = check(table)
        if issue:
            warnings.warn(f"{issue.sign} Done: {issue.cure}.", stacklevel=2)
            table = issue.mended
    columns = {name: _typed(column) for name, column in table.columns.items()}
    return pd.DataFrame({name: typed.reset_index(drop=True) for name, typed in columns.items()})


def read(data: bytes, asked: FileFormat) -> Reading:
    """Read a file as a table of text, and detect whatever `asked` leaves open."""
    source = records(data, asked)
    table, skipped_lines = find_table(source.rows)
    file_format = replace(source.file_format, decimal=asked.decimal)
    table, decimal, ambiguity = with_points(unescaped(table), file_format)
    file_format = replace(file_format, decimal=decimal)
    return Reading(table, data, asked, file_format, source.sheets, skipped_lines, ambiguity)


def file_bytes(path: Path) -> bytes:
    try:
        limits.MEGABYTES.check(path.stat().st_size / limits.MB)
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            Message("“{path}” cannot be opened. Check its name and folder.", path=str(path))
        ) from error


def _typed(column: Column) -> "pd.Series[Any]":
    """Convert to numbers where that loses nothing. Labels such as +1 and 007 stay as written."""
    texts = column.texts
    numbers = column.numbers
    gaps = np.isnan(numbers)
    if len(column.strays) or gaps.all() or cells.has_leading_zero(texts).any():
        return texts.mask(texts.isin(cells.GAPS))
    has_fractions = (numbers % 1 > 0).any()
    if has_fractions or np.nanmax(abs(numbers)) > LARGEST_EXACT_INTEGER:
        return pd.Series(numbers)
    signed_labels = texts.str.startswith("+").any() and texts.nunique() <= limits.CLASSES
    if signed_labels:
        return texts.mask(gaps)
    return pd.Series(numbers if gaps.any() else numbers.astype(np.int64))
