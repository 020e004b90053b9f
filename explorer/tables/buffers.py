"""Fast checks on a text column, made directly on its Arrow buffers.

Most columns hold nothing that a pattern could match, and their bytes show that fifty times faster.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

TEXT = pd.StringDtype("pyarrow", na_value=np.nan)  # "str", without looking it up each time
FIRST_LETTERS = 500  # among which most columns show all their values


def arrow(texts: "pd.Series[str]") -> pa.ChunkedArray:
    """Return the array behind a column of text. Nothing is copied."""
    return texts.array.__arrow_array__()  # type: ignore[attr-defined]


def series(array: pa.Array | pa.ChunkedArray, index: pd.Index) -> "pd.Series[str]":
    return pd.Series(pd.arrays.ArrowStringArray(array, dtype=TEXT), index, copy=False)  # type: ignore


def texts_at(array: pa.ChunkedArray, positions: NDArray[np.integer[Any]]) -> list[str]:
    """Take a few texts, a chunk at a time: Arrow's own `take` first joins all the chunks."""
    texts = np.empty(len(positions), object)
    starts = np.cumsum([0, *map(len, array.chunks)])
    chunk_of = np.searchsorted(starts, positions, side="right") - 1
    for i in np.unique(chunk_of).tolist():
        inside = chunk_of == i
        texts[inside] = array.chunk(i).take(positions[inside] - starts[i]).to_numpy(False)
    return list(texts)


def factorized(texts: "pd.Series[str]") -> tuple[NDArray[np.integer[Any]], pd.Index]:
    """Encode texts as pandas.factorize does, with a fast path for texts of one letter."""
    array = arrow(texts)
    if array.null_count or not all(map(_has_one_byte_each, array.chunks)):
        return pd.factorize(texts)
    letters = b"".join(part.data for part in _bytes(array))
    distinct = bytes(dict.fromkeys(letters[:FIRST_LETTERS]))
    later = letters.translate(None, delete=distinct)
    distinct += pd.unique(np.frombuffer(later, np.uint8)).tobytes()
    code_of = bytes.maketrans(distinct, bytes(range(len(distinct))))
    codes = np.frombuffer(letters.translate(code_of), np.int8)
    return codes, pd.Index(list(distinct.decode()), dtype=TEXT)


def _has_one_byte_each(chunk: pa.Array) -> bool:
    if not len(chunk):
        return True
    offsets = _offsets(chunk)
    return len(_part(chunk)) == len(chunk) and bool((offsets[1:] > offsets[:-1]).all())


def _offsets(chunk: pa.Array) -> NDArray[np.int64]:
    return np.frombuffer(chunk.buffers()[1], np.int64, len(chunk) + 1, 8 * chunk.offset)


def _part(chunk: pa.Array) -> NDArray[np.uint8]:
    """View the bytes of a chunk's texts, end to end."""
    offsets = _offsets(chunk)
    return np.frombuffer(chunk.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]]


def _bytes(array: pa.ChunkedArray) -> Iterator[NDArray[np.uint8]]:
    return (part for chunk in array.chunks if len(chunk) and (part := _part(chunk)).size)


def lengths(array: pa.ChunkedArray) -> NDArray[np.int64]:
    """Measure each text in bytes."""
    offsets = [_offsets(chunk) for chunk in array.chunks if len(chunk)]
    return np.concatenate([ends[1:] - ends[:-1] for ends in offsets] or [np.zeros(0, np.int64)])


def length_range(array: pa.ChunkedArray) -> tuple[float, float]:
    """Return the lengths in bytes of the shortest and the longest text."""
    shortest, longest = math.inf, 0
    for chunk in filter(len, array.chunks):
        ends = _offsets(chunk)
        sizes = ends[1:] - ends[:-1]
        shortest, longest = min(shortest, sizes.min()), max(longest, sizes.max())
    return shortest, longest


def has_any(array: pa.ChunkedArray, characters: str) -> bool:
    """Return whether any text has one of these ASCII characters."""
    wanted = characters.encode()
    return any(
        byte in text for text in (part.tobytes() for part in _bytes(array)) for byte in wanted
    )


def is_within(array: pa.ChunkedArray, lowest: str, highest: str) -> bool:
    """Return whether every character lies between two ASCII characters."""
    return all(ord(lowest) <= part.min() and part.max() <= ord(highest) for part in _bytes(array))


def starting_with(array: pa.ChunkedArray, character: str) -> NDArray[np.bool_]:
    """Mark the texts that start with an ASCII character, and go on after it."""
    found = np.zeros(len(array), bool)
    start = 0
    for chunk in array.chunks:
        if len(chunk) and (part := _part(chunk)).size:
            offsets = _offsets(chunk)
            firsts = part.take(offsets[:-1] - offsets[0], mode="clip")
            goes_on = offsets[1:] - offsets[:-1] > 1
            found[start : start + len(chunk)] = (firsts == ord(character)) & goes_on
        start += len(chunk)
    return found


def has_outer_space(array: pa.ChunkedArray) -> bool:
    """Return whether any text starts or ends with a space."""
    for chunk in array.chunks:
        if len(chunk) and (part := _part(chunk)).size:
            offsets = _offsets(chunk)
            starts = offsets - offsets[0]
            is_space = part == ord(" ")
            if is_space.take(starts, mode="clip").any():
                return True
            if is_space.take(starts - 1, mode="clip").any():
                return True
    return False


def has_double_space(array: pa.ChunkedArray) -> bool:
    """Return whether two spaces are neighbours, in texts that have no outer space."""
    spaces = (part == ord(" ") for part in _bytes(array))
    return any((is_space[1:] & is_space[:-1]).any() for is_space in spaces)
