"""Join columns of text into lines. Arrow does the work, and releases the GIL meanwhile."""

from collections.abc import Iterator, Sequence

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

PIECE = 500_000  # cells


def joined(
    columns: Sequence["pd.Series[str]"], before: str, between: str, after: str
) -> Iterator[str]:
    """Yield the rows in large pieces, with the given text before, between and after their cells."""
    arrays = [pa.array(texts.array).cast(pa.large_string()) for texts in columns]
    rows = max(1, PIECE // len(arrays))
    for start in range(0, len(arrays[0]), rows):
        block = [array.slice(start, rows) for array in arrays]
        lines = pc.binary_join_element_wise(*block, _scalar(between))
        if isinstance(lines, pa.ChunkedArray):
            lines = lines.combine_chunks()
        together = pa.LargeListArray.from_arrays([0, len(lines)], lines)
        [piece] = pc.binary_join(together, _scalar(after + before)).to_pylist()
        yield before + piece + after


def _scalar(text: str) -> pa.Scalar:
    return pa.scalar(text, pa.large_string())
