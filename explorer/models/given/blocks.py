"""Split pasted text into a block of cells, and the row and column names that came with them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.probability import exact
from explorer.tables.cells import DASHES, tidy_one

LONGEST_TEXT = 200_000  # characters
LONGEST_CELL = 60  # characters in one cell of a probability grid

Row = tuple[str, ...]
Corner = Literal["cell", "row name", "column name"]  # what a block was pasted into


@dataclass(frozen=True)
class Block:
    cells: tuple[Row, ...]  # all of one length, which is 0 if only names were pasted
    row_names: Row = ()
    column_names: Row = ()

    @staticmethod
    def read(text: str, corner: Corner = "cell", may_be_numbered: bool = True) -> "Block":
        """Parse pasted text. If `may_be_numbered`, a line of 1, 2, 3 is read as names."""

        def are_names(texts: Sequence[str]) -> bool:
            return _are_words(texts) or (may_be_numbered and _count_up(texts))

        rows = _rows(text)
        has_header = corner == "column name" or _has_header(rows, are_names)
        header, body = (rows[0], rows[1:]) if has_header else ((), rows)
        body = _evened(body, may_pad="\t" in text)
        columns = list(zip(*body, strict=True))
        has_empty_corner = has_header and (len(header) < len(columns) or not header[0])
        labels = 0
        if columns and (corner == "row name" or (has_empty_corner and _are_whole(columns[0]))):
            labels = 1
        while labels < len(columns) and are_names(columns[labels]):
            labels += 1
        cells = tuple(tuple("" if t in DASHES else t for t in row[labels:]) for row in body)
        if corner == "cell" and not any(cells):
            raise InputError(Message("Nothing was pasted, since no numbers were found in it."))
        row_names = tuple(", ".join(row[:labels]) for row in body) if labels else ()
        width = len(columns) - labels if body else len(header)
        return Block(cells, row_names, _column_names(header, width, labels) if header else ())

    @property
    def height(self) -> int:
        return len(self.cells)

    @property
    def width(self) -> int:
        return len(self.cells[0]) if self.cells else len(self.column_names)

    def transposed(self) -> "Block":
        return Block(tuple(zip(*self.cells, strict=True)), self.column_names, self.row_names)


def _rows(text: str) -> list[Row]:
    """Split at tabs, as a spreadsheet copies, or else at spaces, as a PDF does."""
    if len(text) > LONGEST_TEXT:
        raise InputError(Message("Paste at most {most:,} characters here.", most=LONGEST_TEXT))
    lines = text.rstrip("\r\n").splitlines() or [""]
    if "\t" in text:
        rows = [tuple(map(tidy_one, line.split("\t"))) for line in lines]
    else:
        rows = [_between_spaces(line) for line in lines]
        is_one_column = max(map(len, rows)) <= 1
        rows = [row or ("",) for row in rows if row or is_one_column]
    if too_long := [cell for row in rows for cell in row if len(cell) > LONGEST_CELL]:
        raise InputError(
            Message(
                "“{text}…” is too long. A cell holds at most {most} characters.",
                text=too_long[0][:20],
                most=LONGEST_CELL,
            )
        )
    return rows


def _between_spaces(line: str) -> Row:
    line = re.sub(r" ?/ ?", "/", tidy_one(line)).replace(" %", "%")
    line = re.sub(r"^\(([^()]* [^()]*)\)[T'ᵀ]?$", r"\1", line)  # a vector
    cells = re.split(r"(?:[\s\[\]|;；，、]|[,:：](?:\s|$))+|(?<=\.\d),|(?<=\.\d\d),", line)
    return tuple(filter(None, cells))


def _has_header(rows: Sequence[Row], are_names: Callable[[Sequence[str]], bool]) -> bool:
    first, is_only_names = rows[0], all(_are_words(row[-1:]) for row in rows)
    if len(rows) == 1 or is_only_names:
        return False
    has_no_corner = len(first) < max(map(len, rows[1:]))
    return are_names(first[1:] or first) or (
        has_no_corner and _count_up(first) and are_names(first)
    )


def _column_names(header: Row, width: int, labels: int) -> Row:
    """Return the header's name for each column, with "" for a heading such as P(A)."""
    if labels and header[0] and not header[-1]:
        header = header[:-1]  # it has no corner, and a spreadsheet padded it
    if len(header) < width:
        raise _uneven(header, width)
    names = header[len(header) - width :]
    return tuple("" if re.fullmatch(r"(?i)pr?\(.*\)", name) else name for name in names)


def _are_whole(texts: Sequence[str]) -> bool:
    """Return whether every number among the texts is an integer, and so could be a name."""
    return all(value is None or value.denominator == 1 for value in map(exact, texts))


def _are_words(texts: Sequence[str]) -> bool:
    """Return whether the texts look like names: some are words, and the rest are integers."""
    has_word = any(text and text not in DASHES and exact(text) is None for text in texts)
    return has_word and _are_whole(texts)


def _count_up(texts: Sequence[str]) -> bool:
    """Return whether the texts are 1, 2, … or 0, 1, 2, …, which cannot be probabilities."""
    counts = ([str(n) for n in range(start, start + len(texts))] for start in (0, 1))
    return "2" in texts and list(texts) in counts


def _evened(rows: Sequence[Row], may_pad: bool) -> list[Row]:
    """Pad short rows if `may_pad`, and else refuse them: only tabs show which cell is missing."""
    width = max(map(len, rows), default=0)
    if not may_pad and (short := [row for row in rows if len(row) < width]):
        raise _uneven(short[0], width)
    return [(*row, *[""] * (width - len(row))) for row in rows]


def _uneven(row: Row, width: int) -> InputError:
    return InputError(
        Message(
            "Nothing was pasted, since the line “{line}” does not have {count} cells as the "
            "others do. Write 0 in an empty cell, and no space inside a name.",
            line=" ".join(row)[:LONGEST_CELL],
            count=width,
        )
    )
