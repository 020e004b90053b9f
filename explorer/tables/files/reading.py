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


@dataclass(frozen=True, eq=False)
class Reading:
    """A table of text as the user wrote it, and the choices made in reading it."""

    table: Table
    content: bytes
    asked: FileFormat
    form: FileFormat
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
    if issue := reading.ambiguity:
        problem = Message(
            "“{text}” in column “{name}” may have decimals or thousands. "
            'Say which mark is the decimal one: decimal="," or decimal=".".',
            text=issue.text,
            name=issue.column,
        )
        if reading.form.separator != ",":  # where commas separate cells, decimals seldom use them
            raise InputError(problem)
        warnings.warn(problem, stacklevel=2)
    table = reading.table
    for (
        find
    ) in LAYOUT_CHECKS:  # a program has no button to press, so it gets the cure and a warning
        if found := find(table):
            warnings.warn(f"{found.sign} Done: {found.cure}.", stacklevel=2)
            table = found.mended
    columns = {name: _typed(column) for name, column in table.columns.items()}
    return pd.DataFrame({name: typed.reset_index(drop=True) for name, typed in columns.items()})


def read(data: bytes, asked: FileFormat) -> Reading:
    found = records(data, asked)
    table, skipped = find_table(found.rows)
    table, mark, issue = with_points(unescaped(table), replace(found.form, decimal=asked.decimal))
    return Reading(
        table, data, asked, replace(found.form, decimal=mark), found.sheets, skipped, issue
    )


def file_bytes(path: Path) -> bytes:
    try:
        limits.MEGABYTES.check(path.stat().st_size / limits.MB)
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            Message("“{path}” cannot be opened. Check its name and folder.", path=str(path))
        ) from error


def _typed(column: Column) -> "pd.Series[Any]":
    """Numbers where that loses nothing; labels such as +1 and 007 stay as written."""
    texts, numbers = column.texts, column.numbers
    if len(column.strays) or np.isnan(numbers).all() or cells.has_leading_zero(texts).any():
        return texts.mask(texts.isin(cells.GAPS))
    if (numbers % 1 > 0).any() or np.nanmax(abs(numbers)) > 2**53:
        return pd.Series(numbers)
    if texts.str.startswith("+").any() and texts.nunique() <= limits.CLASSES:
        return texts.mask(np.isnan(numbers))
    return pd.Series(numbers if np.isnan(numbers).any() else numbers.astype(np.int64))
