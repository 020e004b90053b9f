"""Split pasted text into a block of cells, and the row and column names that came with them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.probability import exact
from explorer.tables.cells import DASHES, tidy_one

LONGEST_TEXT = 200_000  # characters
LONGEST_CELL = 60

Row = tuple[str, ...]
Corner = Literal["cell", "row name", "column name"]  # what a block was pasted into


@dataclass(frozen=True)
class Block:
    cells: tuple[Row, ...]  # all of one length, which is 0 if only names were pasted
    row_names: Row = ()
    column_names: Row = ()

    @staticmethod
    def read(text: str, corner: Corner = "cell", may_be_numbered: bool = True) -> "Block":
        """Read a block. If it `may_be_numbered`, a line of 1, 2, 3 holds names and not cells."""
        rows = _rows(text)
        first, width = rows[0], len(rows[-1])

        def are_names(texts: Sequence[str]) -> bool:
            return _are_words(texts) or (may_be_numbered and _count_up(texts))

        has_header = corner == "column name" or (
            len(rows) > 1 and are_names(first if len(first) < width else first[1:] or first)
        )
        if has_header and corner != "column name" and all(_are_words(row[-1:]) for row in rows):
            has_header = False  # a list of names, and nothing else
        header, body = (first, rows[1:]) if has_header else ((), rows)
        _check_even(body)
        columns = list(zip(*body, strict=True))
        has_empty_corner = bool(header) and (len(header) < width or not header[0])
        labels = int(bool(columns) and (corner == "row name" or has_empty_corner))
        while labels < len(columns) and are_names(columns[labels]):
            labels += 1
        cells = tuple(tuple("" if t in DASHES else t for t in row[labels:]) for row in body)
        row_names = tuple(", ".join(row[:labels]) for row in body) if labels else ()
        named = len(columns) - labels if body else len(header)
        if header and len(header) < named:
            raise _uneven(header, named)
        return Block(cells, row_names, header[len(header) - named :] if header else ())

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
        width = max(map(len, rows))
        rows = [(*row, *[""] * (width - len(row))) for row in rows]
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
    cells = re.split(r"(?:[\s\[\]|;；，、]|[,:：](?:\s|$))+|(?<=\.\d),|(?<=\.\d\d),", line)
    return tuple(filter(None, cells))


def _are_words(texts: Sequence[str]) -> bool:
    """Say whether some text is no number, and the others are whole, as names such as 2 are."""
    values = [exact(text) for text in texts if text and text not in DASHES]
    return None in values and all(value is None or value.denominator == 1 for value in values)


def _count_up(texts: Sequence[str]) -> bool:
    """Say whether the texts are 1, 2, … or 0, 1, 2, …, which no probabilities are."""
    counts = ([str(n) for n in range(start, start + len(texts))] for start in (0, 1))
    return "2" in texts and list(texts) in counts


def _check_even(rows: Sequence[Row]) -> None:
    width = max(map(len, rows), default=0)
    for row in rows:
        if len(row) < width:
            raise _uneven(row, width)


def _uneven(row: Row, width: int) -> InputError:
    return InputError(
        Message(
            "Nothing was pasted, since the line “{line}” does not have {count} cells as the "
            "others do. Write 0 in an empty cell, and no space inside a name.",
            line=" ".join(row)[:LONGEST_CELL],
            count=width,
        )
    )
