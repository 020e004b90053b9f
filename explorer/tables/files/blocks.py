"""Split many lines at once with Arrow's CSV reader, into a block of columns."""

import csv
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from explorer.tables.files.dialects import ANY_SPACES, Dialect

LONGEST_CELL = csv.field_size_limit()
_UNIT_SEPARATOR = "\x1f"
_CACHED = 2**18  # bytes that fit in the CPU's cache

Block = list[pa.ChunkedArray]  # many rows, as columns of text


def as_block(rows: list[list[str]]) -> Block:
    return [pa.chunked_array([column], pa.large_string()) for column in zip(*rows, strict=True)]


def fitted_block(block: Block, width: int) -> Block | None:
    """Add or drop empty columns, to reach a width. Return None if text would be dropped."""
    if any(pc.max(pc.binary_length(column)).as_py() for column in block[width:]):
        return None
    if len(block) >= width:
        return block[:width]
    empty = pa.chunked_array([pa.repeat(pa.scalar("", pa.large_string()), len(block[0]))])
    return block + [empty] * (width - len(block))


def split_block(piece: str, dialect: Dialect, length: int) -> Block | None:
    """Split a piece of text. Return None unless each line is one row of `length` cells."""
    plain = _for_arrow(piece, dialect)
    if plain is None:
        return None
    text, separator = plain
    data = text.encode()
    if _has_long_line(data):
        return None
    try:
        block = _text_columns(data, separator, dialect.quote, length)
    except pa.ArrowInvalid:
        return None
    last_cell = block[-1][-1].as_py()
    a_cell_spans_lines = len(block[0]) != count_lines(data) or "\n" in last_cell
    return None if a_cell_spans_lines else block


def count_lines(data: bytes) -> int:
    """Count line breaks, several times as fast as bytes.count."""
    codes = np.frombuffer(data, np.uint8)
    parts = (codes[start : start + _CACHED] for start in range(0, len(codes), _CACHED))
    return sum(int(np.count_nonzero(part == ord("\n"))) for part in parts)


def _has_long_line(data: bytes) -> bool:
    """Return whether a line may hold a cell that is too long. This leaps over the short lines."""
    start = 0
    while start + LONGEST_CELL < len(data):
        end = data.rfind(b"\n", start, start + LONGEST_CELL)
        if end < 0:
            return True
        start = end + 1
    return False


def _text_columns(data: bytes, separator: str, quote: str | None, length: int) -> Block:
    names = [str(j) for j in range(length)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        pyarrow.csv.ParseOptions(
            delimiter=separator, quote_char=quote or False, ignore_empty_lines=False
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False
        ),
    )
    block: Block = table.columns
    return block


def _for_arrow(piece: str, dialect: Dialect) -> tuple[str, str] | None:
    """Rewrite a piece with a one-byte separator. Return None if Arrow would split it wrongly."""
    separator = dialect.separator
    may_have_rules = dialect.ruled or (separator == " " and ("--" in piece or "==" in piece))
    if may_have_rules:
        return None
    if dialect.quote and dialect.quote in piece:
        return (piece, separator) if _has_plain_quotes(piece, dialect) else None
    if separator.isascii() and separator != " ":
        return piece, separator
    if dialect == ANY_SPACES and piece.isascii():
        return _squeezed(piece), " "
    lines = "\n".join(map(dialect.trimmed, piece.split("\n")))
    if _UNIT_SEPARATOR in lines:
        return None
    if dialect.pattern == separator:
        return lines.replace(separator, _UNIT_SEPARATOR), _UNIT_SEPARATOR
    return re.sub(dialect.pattern, _UNIT_SEPARATOR, lines), _UNIT_SEPARATOR


def _has_plain_quotes(piece: str, dialect: Dialect) -> bool:
    """Return whether Arrow can read the quotes: right after one separator, and not escaped."""
    if dialect == ANY_SPACES:
        return not any(mark in piece for mark in ("  ", "\t", " \n", "\n ", "\\"))
    is_csv_proper = dialect.gap is None and dialect.separator.isascii()
    follows_spaces = ' "' in piece and re.search(rf'(?m)(?:^|{dialect.pattern}) +"', piece)
    return is_csv_proper and not follows_spaces


def _squeezed(piece: str) -> str:
    """Leave one space between cells, and none around a line."""
    piece = piece.replace("\t", " ")
    while "  " in piece:
        piece = piece.replace("  ", " ")
    return piece.replace("\n ", "\n").replace(" \n", "\n").removeprefix(" ")
