"""Tell the notes below and beside a table from the table itself."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from explorer.tables import cells
from explorer.tables.files.splitting import Record
from explorer.tables.files.summary_rows import TOTAL

FOOTNOTES = 30
SENTENCE = 3  # words
MOSTLY = 0.8
_LABEL = r"(?:notes?|sources?|注|备注|说明|.{0,2}来源) ?[:：]"
NOTE = re.compile(rf"(?i)[*#©]|{_LABEL}|(?:exported|generated) ")


def filled(row: list[str]) -> int:
    """Count the cells that are not blank."""
    return sum(map(bool, map(str.strip, row)))


@dataclass(frozen=True)
class _LastRow:
    """One of a file's last rows, and the signs of whether it is a note."""

    row: list[str]
    header: list[str]
    above: list[list[str]]  # rows that show what the columns hold
    is_set_apart: bool  # by a blank line

    @cached_property
    def end(self) -> int:
        return named_width(self.header)

    @cached_property
    def is_ragged(self) -> bool:
        return len(self.row) < self.end or filled(self.row[len(self.header) :]) > 0

    @cached_property
    def is_full(self) -> bool:
        return not self.is_ragged and filled(self.row) > max(1, filled(self.header) / 2)

    @cached_property
    def fits(self) -> list[bool | None]:
        """For each filled cell, whether it suits its column, or None if that cannot be told."""
        texts = enumerate(map(str.strip, self.row[: self.end]))
        return [_fit(text, j, self.above) for j, text in texts if text]

    @cached_property
    def is_marked(self) -> bool:
        """Return whether its words or its shape make it a note, even if some cell would fit."""
        text = " ".join(self.row).strip()
        if self.is_full:  # a sentence may have just as many commas as a row
            if re.match(_LABEL, text, re.IGNORECASE):
                return True not in self.fits or self.fits.count(False) > self.fits.count(True)
            return self.is_set_apart and False in self.fits and True not in self.fits
        if text == "```":  # which closes a block that was copied from Markdown
            return True
        if NOTE.match(text):  # but "**" may be a rating, and "#12" a ticket
            return True not in (self.fits[:1] if self.is_ragged else self.fits)
        if len(self.row) >= self.end:
            return False
        if filled(self.row) > 1:
            return bool(TOTAL.fullmatch(self.row[0].strip()))
        return self.is_set_apart or False in self.fits or self.is_strange

    @property
    def is_strange(self) -> bool:
        """Whether a lone cell is the start of none of the values that repeat above it."""
        values, text = [row[0].strip() for row in self.above], self.row[0].strip()
        has_few = len(set(values)) <= len(values) / 2 and not _is_measured(text)
        return filled(self.header) > 2 and has_few and not any(v.startswith(text) for v in values)

    @property
    def is_data(self) -> bool:
        if self.is_marked:
            return False
        is_named_figure = self.is_ragged and True not in self.fits[:1]  # as in "Rows,29"
        return self.is_full or (True in self.fits and not is_named_figure)

    def seems_note(self, has_notes_below: bool) -> bool:
        if self.is_ragged:  # a fault to report, unless it is plainly a note
            return self.is_set_apart
        if filled(self.header) == 2:  # a lone cell is more likely a row that has no class yet
            return False
        return self.is_set_apart or False in self.fits or has_notes_below


def named_width(header: list[str]) -> int:
    """Count the columns up to the last that has a name."""
    return max(j for j, name in enumerate(header, 1) if name.strip())


def count_footnotes(last: list[Record], top: list[Record], header: list[str]) -> int:
    """Say how many of a table's last rows are notes. `top` shows what its columns hold."""
    named, end = filled(header), named_width(header)
    if named == 1:
        return 0
    full = [(line, row) for line, row in top if len(row) >= end and filled(row) > named / 2]
    is_unbroken = all(below == above + 1 for (above, _), (below, _) in pairwise(top[:3]))
    notes = 0
    upward = reversed(list(pairwise(last)))
    for count, ((line_above, _), (line, row)) in enumerate(upward, 1):
        above = [earlier for its_line, earlier in full if its_line < line]
        candidate = _LastRow(row, header, above, is_set_apart=is_unbroken and line > line_above + 1)
        if candidate.is_data:
            break
        if candidate.is_marked or candidate.seems_note(has_notes_below=notes > 0):
            notes = count
    return notes


def _fit(text: str, j: int, rows: list[list[str]]) -> bool | None:
    """Return whether a text belongs in a column, as far as the column's other cells tell."""
    column = [row[j].strip() for row in rows if not cells.is_gap_among_numbers(row[j].strip())]
    if text in column or cells.is_gap_among_numbers(text):
        return True
    if not column:
        return None
    if sum(map(_is_measured, column)) >= MOSTLY * len(column):
        return _is_measured(text)
    is_sentence = _words(text) >= max(SENTENCE, 2 * max(map(_words, column)))
    return False if is_sentence else None


def _is_measured(text: str) -> bool:
    return cells.looks_like_number(text) or bool(re.fullmatch(cells.DATE, text))


def _words(text: str) -> float:
    return len(text.split()) + len(re.findall("[\u4e00-\u9fff]", text)) / 2


def columns_of_notes(names: list[str], shares: list[float]) -> set[int]:
    """Find the thinly filled columns at either side that have no name, or stand apart.

    `shares` says how much of each column is filled.
    """
    solid = [j for j, share in enumerate(shares) if share > 1 / 2]
    if not solid:
        return set()
    is_empty = [not name.strip() and not share for name, share in zip(names, shares, strict=True)]
    has_gutters = any(is_empty[solid[0] : solid[-1]])
    notes = set()
    for side in (range(solid[-1] + 1, len(names)), range(solid[0] - 1, -1, -1)):
        apart = False
        for j in side:
            apart = apart or (is_empty[j] and not has_gutters)
            # On the left, an unnamed column may label groups of rows.
            is_stray = not names[j].strip() and j > solid[-1] and not "".join(names[j:]).strip()
            if not is_empty[j] and (apart or is_stray):
                notes.add(j)
    return notes
