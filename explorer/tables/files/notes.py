"""Tell the notes below and beside a table from the table itself."""

import re
from itertools import pairwise

from explorer.tables import cells
from explorer.tables.files.splitting import Record

FOOTNOTES = 30
SENTENCE = 3  # words
MOSTLY = 0.8
NOTE = re.compile(
    r"(?i)[*#©]|(?:notes?|sources?|注|备注|说明|.{0,2}来源) ?[:：]|(?:exported|generated) "
)


def filled(row: list[str]) -> int:
    """Count the cells that are not blank."""
    return sum(map(bool, map(str.strip, row)))


def count_footnotes(last: list[Record], top: list[Record], header: list[str]) -> int:
    """Say how many of a table's last rows are notes. `top` shows what its columns hold."""
    named = filled(header)
    if named == 1:
        return 0
    end = max(j for j, name in enumerate(header, 1) if name.strip())
    full = [(line, row) for line, row in top if len(row) >= end and filled(row) > named / 2]
    is_unbroken = all(below == above + 1 for (above, _), (below, _) in pairwise(top[:3]))
    notes = 0
    upward = reversed(list(pairwise(last)))
    for count, ((line_above, _), (line, row)) in enumerate(upward, 1):
        is_ragged = len(row) < end or filled(row[len(header) :]) > 0
        if not is_ragged and filled(row) > max(1, named / 2):
            break
        above = [earlier for its_line, earlier in full if its_line < line]
        fits = [_fit(cell.strip(), j, above) for j, cell in enumerate(row[:end]) if cell.strip()]
        is_lone_text = len(row) < end and filled(row) == 1
        is_marked = is_lone_text or bool(NOTE.match(" ".join(row).strip()))
        if True in fits and not is_marked:
            break
        is_set_apart = is_unbroken and line > line_above + 1
        if is_ragged:  # a fault to report, unless it is plainly a note
            seems_note = is_set_apart
        elif named == 2:  # a lone cell is more likely a row that has no class yet
            seems_note = False
        else:
            seems_note = is_set_apart or False in fits or notes > 0
        if is_marked or seems_note:
            notes = count
    return notes


def _fit(text: str, j: int, rows: list[list[str]]) -> bool | None:
    """Say whether a text belongs in a column, as far as the column's other cells tell."""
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
