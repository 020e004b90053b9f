"""Turn columns of text into the DataFrame that `read_table` returns."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.tables import buffers, cells, limits
from explorer.tables.column import Column
from explorer.tables.declared import declaration, note_declared
from explorer.tables.number_forms import is_more_than_numbers
from explorer.tables.parsing import starts_with_word
from explorer.tables.scales import PERCENT, unit_of
from explorer.tables.threads import parallel_map

LARGEST_EXACT_INTEGER = 2**53  # in a float


def drain_into_frame(columns: dict[str, Column]) -> pd.DataFrame:
    """Move `columns` into a DataFrame one by one, freeing each text once it is converted."""
    declared = {name: declaration(column) for name, column in columns.items()}
    for name in [name for name in columns if unit_of(columns[name]) == PERCENT]:
        declared[name]["unit"] = PERCENT  # which its numbers are about to lose
    names = list(columns)
    rows = max(len(column.cells) for column in columns.values())
    arrays = parallel_map(lambda name: _typed(columns.pop(name)), names, rows)
    frame = pd.DataFrame(dict(zip(names, arrays, strict=True)), copy=False)
    return note_declared(frame, declared)


def _typed(column: Column) -> Any:
    """Convert to numbers where that loses nothing. Labels such as +1 and 007 stay as written."""
    texts = column.texts
    array = buffers.arrow(texts)
    if starts_with_word(column) or is_more_than_numbers(column):
        return _with_gaps(texts)
    numbers = column.numbers
    gaps = np.isnan(numbers)
    if gaps.any() and len(column.strays):
        return _with_gaps(texts)
    is_whole = numbers == np.floor(numbers)
    if gaps.all() or _has_leading_zero(array.filter(is_whole)):
        return _with_gaps(texts)
    has_fractions = not (is_whole | gaps).all()
    if has_fractions or np.nanmax(abs(numbers)) > LARGEST_EXACT_INTEGER:
        return numbers
    is_signed = buffers.has_any(array, "+") and buffers.starting_with(array, "+").any()
    if is_signed and texts.nunique() <= limits.CLASSES:
        return texts.mask(gaps).array
    return numbers if gaps.any() else numbers.astype(np.int64)


def _has_leading_zero(whole_numbers: pa.ChunkedArray) -> bool:
    may_have = buffers.starting_with(whole_numbers, "0")
    if not may_have.any():
        return False
    distinct = whole_numbers.filter(may_have).unique()
    return any(text.as_py().isdigit() for text in distinct)


def _with_gaps(texts: "pd.Series[str]") -> Any:
    array = buffers.arrow(texts)
    shortest, _ = buffers.length_range(array)
    if shortest and not buffers.has_any(array, "?#"):
        return texts.array
    return texts.mask(texts.isin(cells.GAPS)).array
