"""Split a text into rows of cells: line by line at its ends, and by Arrow in between.

Arrow splits pieces of a few megabytes in other threads, while the next are decoded. Any piece that
is not simply one row to a line is split line by line too, so that every row and every fault keeps
its line number.
"""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.files.blocks import LONGEST_CELL, Block, fitted_block, split_block
from explorer.tables.files.dialects import RULE, Dialect
from explorer.tables.threads import worked_ahead

PIECE = 2**22  # characters
PIECE_PER_COLUMN = 2**12  # a wide table needs longer pieces, or its columns come in tiny chunks
STEPS = 32  # in which a piece is decoded: long strings would each need fresh memory
SMALLEST_PIECE = 2**13
LAST_LINES = 40  # which may be notes

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells


@dataclass(frozen=True)
class _Piece:
    text: str  # of whole lines
    is_last: bool = False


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


class Splitter:
    """Yields a text's records one by one, or all the remaining ones in blocks."""

    def __init__(self, read: Callable[[int], str], dialect: Dialect, start: str = "") -> None:
        """`read(n)` gives n characters and the rest of their line. `start` was read already."""
        self._lines = _Lines(read, deque())
        self._lines.put_back(start)
        self._dialect = dialect
        self._like_rows: list[range] = []
        self._has_plain_breaks = False
        self.hidden_lines: list[int] = []  # to which a spreadsheet gives no row of their own

    @property
    def line(self) -> int:
        """The number of the last line that was taken."""
        return self._lines.number

    @property
    def swallowed(self) -> range | None:
        """The first lines that two stray quotes, such as ditto marks, may have joined in one row.

        Each would be a whole row alone. It is None if the file has other line breaks in cells.
        """
        return None if self._has_plain_breaks else next(iter(self._like_rows), None)

    def __iter__(self) -> "Splitter":
        return self

    def __next__(self) -> Record:
        dialect = self._dialect
        line = next(self._lines)
        while (dialect.ruled or dialect.separator == " ") and RULE.fullmatch(line):
            line = next(self._lines)
        number = self._lines.number
        is_long = len(line) > LONGEST_CELL
        if is_long and dialect.separator != " ":
            # Between quotes a separator parts no cells, so only the looser limit is sure.
            limit = limits.CELLS if '"' in line else limits.COLUMNS
            limit.check(line.count(dialect.separator))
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
        if len(taken) > 1:
            self.hidden_lines.extend(range(number + 1, number + len(taken)))
            if len(row) > 1 and all(line.count(separator) == len(row) - 1 for line in taken):
                self._like_rows.append(range(number, number + len(taken)))
            else:
                self._has_plain_breaks = True
        return row

    def in_bulk(self, length: int, width: int) -> Iterator[Record | Block]:
        """Yield the remaining rows. Lines of `length` cells come in blocks of `width` columns."""
        lines = self._lines
        start = "".join(f"{line}\n" for line in lines.ahead)
        lines.ahead.clear()

        def tried(piece: _Piece) -> tuple[str, Block | None]:
            block = None if piece.is_last else split_block(piece.text, self._dialect, length)
            return piece.text, block and fitted_block(block, width)

        size = max(PIECE, PIECE_PER_COLUMN * length)
        pieces = worked_ahead(tried, _pieces(start, lines.read, size))
        lines.read = lambda size: next(pieces, ("", None))[0]  # for a cell that spans two pieces
        for text, block in pieces:
            if block:
                lines.number += len(block[0])
                yield block
            else:
                lines.put_back(text)
                while lines.ahead and (record := next(self, None)):
                    yield record


def _pieces(start: str, read: Callable[[int], str], size: int) -> Iterator[_Piece]:
    """Cut a text into pieces of about `size` characters, with its last lines in a piece apart."""
    parts: list[str] = []
    last_lines = start
    while more := read(size // STEPS + 1):
        part, last_lines = _split_off_last_lines(last_lines + more)
        parts.append(part)
        if sum(map(len, parts)) >= size:
            yield _Piece("".join(parts))
            parts = []
    if any(parts):
        yield _Piece("".join(parts))
    yield _Piece(last_lines, is_last=True)


def _split_off_last_lines(text: str) -> tuple[str, str]:
    """Split a text in two, before its last lines."""
    end = len(text)
    for _ in range(LAST_LINES):
        end = max(0, text.rfind("\n", 0, end))
    return (text[: end + 1], text[end + 1 :]) if end else ("", text)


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


def _open_quote(line: int) -> InputError:
    return InputError(
        Message(
            "Line {line} opens a quote that is not closed, or has a cell of over {most:,} "
            "characters. Close the quote, or shorten the cell.",
            line=line,
            most=LONGEST_CELL,
        )
    )
