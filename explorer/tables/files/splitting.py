"""Split a text into rows of cells: line by line at its ends, and by Arrow in between.

Arrow is handed a few megabytes at a time. Any piece that is not simply one row to a line is split
line by line too, so that every row and every fault keeps its line number.
"""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.files.dialects import ANY_SPACES, RULE, Dialect

PIECE = 2**22  # characters
PIECE_PER_COLUMN = 2**13  # a wide table needs longer pieces, or each column comes in crumbs
SMALLEST_PIECE = 2**13
LAST_LINES = 40  # which may be notes
LONGEST_CELL = csv.field_size_limit()
_UNIT_SEPARATOR = "\x1f"

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells
Block = list[pa.ChunkedArray]  # many rows, as columns of text


@dataclass
class _Lines:
    """The lines of a text that is read in pieces, each of which ends where a line does."""

    read: Callable[[int], str]
    ahead: deque[str]
    number: int = 0  # of the last line that was taken

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if not self.ahead:
            self.put_back(self.read(SMALLEST_PIECE))
        if not self.ahead:
            raise StopIteration
        self.number += 1
        return self.ahead.popleft()

    def put_back(self, piece: str) -> None:
        if piece:
            self.ahead.extendleft(reversed(piece.removesuffix("\n").split("\n")))

    def piece(self, size: int) -> str:
        """Take about so many characters, but never the text's last lines. Count no line."""
        more = self.read(size)
        if not more:
            return ""
        text = "\n".join([*self.ahead, more])
        end = len(text)
        for _ in range(LAST_LINES):
            end = max(0, text.rfind("\n", 0, end))
        self.ahead.clear()
        self.put_back(text[end + 1 :] if end else text)
        return text[: end + 1] if end else ""


class Splitter:
    """A splitter yields a text's records one by one, until it is asked for the rest in bulk."""

    def __init__(self, read: Callable[[int], str], dialect: Dialect, start: str = "") -> None:
        """`read(n)` gives n characters and the rest of their line. `start` was read already."""
        self._lines = _Lines(read, deque())
        self._lines.put_back(start)
        self._dialect = dialect

    def __iter__(self) -> "Splitter":
        return self

    def __next__(self) -> Record:
        dialect = self._dialect
        line = next(self._lines)
        while (dialect.ruled or dialect.separator == " ") and RULE.fullmatch(line):
            line = next(self._lines)
        number = self._lines.number
        is_long = len(line) > LONGEST_CELL
        if is_long:
            limit = limits.CELLS if '"' in line else limits.COLUMNS
            limit.check(line.count(dialect.separator) if dialect.separator != " " else 0)
        if dialect.gap is None and '"' in line:
            return number, self._quoted_row(line)
        row = line.split(dialect.separator) if dialect.gap is None else _row(line, dialect)
        if is_long and max(map(len, row)) > LONGEST_CELL:
            raise _open_quote(number)
        return number, row

    def _quoted_row(self, first: str) -> list[str]:
        number = self._lines.number
        taken: list[str] = []

        def lines() -> Iterator[str]:
            # With the empty line, a quote left open on the last line spans two.
            for line in chain([first], self._lines, [""]):
                taken.append(line)
                yield f"{line}\n"

        separator = self._dialect.separator
        try:
            row = next(csv.reader(lines(), delimiter=separator, skipinitialspace=True))
            if len(taken) > 1:  # read strictly, or a quote that is never closed would swallow rows
                record = re.sub('" +', '"', "\n".join(taken))
                next(csv.reader([record], delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error as error:
            raise _open_quote(number) from error
        return row

    def in_bulk(self, length: int, width: int) -> Iterator[Record | Block]:
        """Yield the remaining rows. Lines of `length` cells come in blocks of `width` columns."""
        lines = self._lines
        while piece := lines.piece(max(PIECE, PIECE_PER_COLUMN * length)):
            block = _block(piece, self._dialect, length)
            if block and not any(map(_has_text, block[width:])):
                lines.number += len(block[0])
                empty = pa.chunked_array(
                    [pa.repeat(pa.scalar("", pa.large_string()), len(block[0]))]
                )
                yield (block + [empty] * (width - length))[:width]
                continue
            lines.put_back(piece)
            end = lines.number + piece.count("\n")
            while lines.number < end and (record := next(self, None)):
                yield record
        yield from self


def _has_text(column: pa.ChunkedArray) -> bool:
    return bool(pc.max(pc.binary_length(column)).as_py())


def _row(line: str, dialect: Dialect) -> list[str]:
    """Split a line in which a quote counts only if it encloses a whole cell."""
    line = dialect.trimmed(line)
    quote = dialect.quote
    if dialect.ruled:
        return [cell.strip().replace("\\|", "|") for cell in re.split(dialect.pattern, line)]
    if quote is None or quote not in line:
        return re.split(dialect.pattern, line)
    row = []
    for cell in _cell_pattern(dialect.pattern, quote).finditer(line):
        if cell["plain"] is None:
            row.append(cell["quoted"].replace(2 * quote, quote).replace(f"\\{quote}", quote))
        else:
            row.append(cell["plain"])
        if not cell["gap"]:
            break
    return row


@cache
def _cell_pattern(gap: str, quote: str) -> re.Pattern[str]:
    quoted = rf" *{quote}(?P<quoted>(?:[^{quote}\\]|\\.|{quote}{quote})*+){quote} *?"
    return re.compile(rf"(?:{quoted}|(?P<plain>.*?))(?P<gap>{gap}|$)")


def _block(piece: str, dialect: Dialect, length: int) -> Block | None:
    """Split a piece by Arrow. Return None unless each line is a row of so many cells."""
    plain = _for_arrow(piece, dialect)
    if plain is None:
        return None
    text, separator = plain
    data = text.encode()
    line_ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    if np.diff(line_ends, prepend=0).max() > LONGEST_CELL:
        return None
    names = [str(j) for j in range(length)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                column_names=names, use_threads=False, block_size=len(data) + 1
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator, quote_char=dialect.quote or False, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        return None
    if table.num_rows != len(line_ends) or "\n" in table.column(length - 1)[-1].as_py():
        return None  # a quoted cell spans lines
    block: Block = table.columns
    return block


def _for_arrow(piece: str, dialect: Dialect) -> tuple[str, str] | None:
    """Write a piece with a separator of one byte, if Arrow will then split it as we would."""
    separator, quote = dialect.separator, dialect.quote
    if dialect.ruled or (separator == " " and ("--" in piece or "==" in piece)):
        return None
    if quote and quote in piece:
        if dialect == ANY_SPACES:
            uneven = any(mark in piece for mark in ("  ", "\t", " \n", "\n ", "\\"))
            return None if uneven else (piece, separator)
        is_proper = dialect.gap is None and separator.isascii()
        spaced = ' "' in piece and re.search(rf'(?m)(?:^|{dialect.pattern}) +"', piece)
        return (piece, separator) if is_proper and not spaced else None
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


def _squeezed(piece: str) -> str:
    """Leave one space between cells, and none around a line."""
    piece = piece.replace("\t", " ")
    while "  " in piece:
        piece = piece.replace("  ", " ")
    return piece.replace("\n ", "\n").replace(" \n", "\n").removeprefix(" ")


def _open_quote(line: int) -> InputError:
    return InputError(
        Message(
            "Line {line} opens a quote that is not closed, or has a cell of over {most:,} "
            "characters. Close the quote, or shorten the cell.",
            line=line,
            most=LONGEST_CELL,
        )
    )
