"""A Parquet file as a table of text. It is measured before it is unpacked."""

import io
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import cells, limits
from explorer.tables.column import Column
from explorer.tables.table import Table, distinct_names, no_data_rows

_MARK = b"PAR1"
_DAMAGE = (pa.ArrowException, OSError, ValueError, KeyError, TypeError)


def is_parquet(data: bytes) -> bool:
    """Recognise Parquet. A CSV header may begin with PAR1 too, but no control character follows."""
    return data.startswith(_MARK) and (data.endswith(_MARK) or data[4:5] == b"\x15")


def read_parquet(data: bytes) -> Table:
    try:
        frame, categorical = _load(data)
        _check_text_size(frame)
        texts = [_texts(values) for _, values in frame.items()]
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            Message("The Parquet file is damaged or cut off. Download it again, or save it as CSV.")
        ) from error
    if frame.empty:
        raise no_data_rows()
    declared = ["category" if str(name) in categorical else None for name in frame.columns]
    columns = {
        name: Column(texts[j], declared=declared[j])
        for j, name in enumerate(distinct_names(frame.columns))
    }
    return Table(columns, frame.index)


def _load(data: bytes) -> tuple[pd.DataFrame, set[str]]:
    """Return the frame, and the names of the columns that were saved as categories."""
    import pyarrow.parquet as pq

    file = pq.ParquetFile(io.BytesIO(data))
    _check_types(file.schema_arrow)
    limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
    groups = [file.metadata.row_group(i) for i in range(file.num_row_groups)]
    limits.check_shape(sum(group.num_rows for group in groups), file.metadata.num_columns)
    chunks = [group.column(j) for group in groups for j in range(group.num_columns)]
    limits.MEGABYTES.check(sum(chunk.total_uncompressed_size for chunk in chunks) / limits.MB)
    # A text that is stored once stays so, until we know how much room its copies would take.
    coded = {chunk.path_in_schema for chunk in chunks if chunk.has_dictionary_page}
    frame = pd.read_parquet(
        io.BytesIO(data), read_dictionary=sorted(coded), dtype_backend="numpy_nullable"
    )
    named_levels = [name for name in frame.index.names if name is not None]
    if named_levels:
        frame = frame.reset_index(named_levels, allow_duplicates=True)
    categorical = {field.name for field in file.schema_arrow if pa.types.is_dictionary(field.type)}
    described = (file.schema_arrow.pandas_metadata or {}).get("columns", [])
    categorical |= {each["name"] for each in described if each["pandas_type"] == "categorical"}
    return frame.reset_index(drop=True), categorical


def _check_types(schema: Any) -> None:
    for field in schema:
        if pa.types.is_nested(field.type) or pa.types.is_fixed_size_binary(field.type):
            raise InputError(
                Message(
                    "Column “{name}” holds lists, records or raw bytes, not single values. "
                    "Save the table without it.",
                    name=field.name,
                )
            )


def _check_text_size(frame: pd.DataFrame) -> None:
    size = 0
    for _, values in frame.items():
        if isinstance(values.dtype, pd.CategoricalDtype):
            lengths = np.array([*(len(str(value)) for value in values.cat.categories), 0])
            size += lengths[values.cat.codes].sum()
    limits.MEGABYTES.check(size / limits.MB)


def _texts(values: "pd.Series[Any]") -> "pd.Series[str]":
    if values.dtype.kind in "iuf":
        return pd.Series(pa.array(values).cast(pa.string()), dtype="str").fillna("")
    return cells.tidy(values.astype("str").fillna(""))
