"""Tell the titles above a table, and the notes below and beside it, from the table itself."""

import re
from itertools import pairwise
from statistics import median, mode

from explorer.tables import cells
from explorer.tables.files.header import guess_header
from explorer.tables.files.splitting import Record

FOOTNOTES = 30
SENTENCE = 3  # words
MOSTLY = 0.8
_NOTE = re.compile(
    r"(?i)[*#©]|(?:notes?|sources?|注|备注|说明|.{0,2}来源) ?[:：]|(?:exported|generated) "
)


def filled(row: list[str]) -> int:
    """Count the cells that are not blank."""
    return sum(map(bool, map(str.strip, row)))


def _is_number(cell: str) -> bool:
    return cells.looks_like_number(cell.strip())


def _has_number(row: list[str]) -> bool:
    return any(map(_is_number, row))


def header_position(top: list[Record], commas: bool) -> int:
    """Find the first of the top rows that is not a title."""
    counts = [filled(row) for _, row in top]
    width = _usual_count(counts)
    length = mode(len(row) for (_, row), count in zip(top, counts, strict=True) if count >= width)
    for position, (record, following) in enumerate(pairwise(top)):
        if has_row_names(top[position:], commas):
            return position
        if _is_above_a_header(top[position:], width, length):
            continue
        if counts[position] < width:
            if _is_header_with_gaps(record, following, width):
                return position
        elif not _starts_with_wide_title(top[position : position + 3], width):
            return position
    return len(top) - 1


def _usual_count(counts: list[int]) -> float:
    """Say how many cells the table's rows fill, leaving out titles and any notes at the end."""
    end = len(counts)
    while counts[end - 1] <= median(counts) / 2:
        end -= 1
    return median(counts[end // 2 : end])


def has_row_names(records: list[Record], commas: bool) -> bool:
    """R's write.table starts each row with its name, and gives the names no header cell."""
    (header_line, header), *body = records
    while len(body) > 2 and _NOTE.match(" ".join(body[-1][1])):
        body.pop()
    rows = [row for _, row in body]
    if not rows or any(len(row) != len(header) + 1 for row in rows[:-1] or rows):
        return False
    names = [row[0].strip() for row in rows]
    if names == [str(number) for number in range(1, len(rows) + 1)]:
        return any(row[-1].strip() for row in rows)
    if min(len(header), len(rows)) < 2 or body[0][0] > header_line + 1:
        return False
    if len(set(names) - {""}) < len(names) or not any(row[-1].strip() for row in rows):
        return False
    whole = [all(cell.isdigit() for cell in column) for column in zip(*rows, strict=False)]
    if commas and any(left and right for left, right in pairwise(whole)):
        return False  # the extra cell may be the rest of a number with a decimal comma
    own = guess_header(rows)
    return not (own.settled or (own.present and len(rows) >= 10))


def _is_above_a_header(records: list[Record], width: float, length: int) -> bool:
    """Recognise a note of any length, by the unmistakable header further down."""
    line, first = records[0]
    is_ragged = len(first) != length and (len(first) < width or bool(first[-1].strip()))
    if not is_ragged and filled(first) >= width:
        return False
    for distance, (its_line, row) in enumerate(records[1:-1], 1):
        if len(row) == length and filled(row) >= width:
            if not is_ragged and distance == 1:
                return False  # perhaps the upper half of a header
            is_set_apart = its_line > line + distance or bool(_NOTE.match(" ".join(first)))
            if is_ragged and is_set_apart and not _has_number(row):
                return True
            below = [row for _, row in records[distance:]]
            return not _has_number(row) and guess_header(below).settled
        if not is_ragged and _has_number(row) and filled(row) > width / 2:
            return False  # data have begun
    return False


def _starts_with_wide_title(records: list[Record], width: float) -> bool:
    """A title as wide as the table stands above a blank line, the header and then numbers."""
    if len(records) < 3:
        return False
    (title_line, _), (header_line, header), (data_line, data) = records
    set_apart = header_line > title_line + 1 and data_line == header_line + 1
    return set_apart and filled(header) >= width and not _has_number(header) and _has_number(data)


def _is_header_with_gaps(record: Record, following: Record, width: float) -> bool:
    """Tell a header that has some empty names from a title."""
    line, row = record
    next_line, below = following
    fuller_below = filled(below) > filled(row)
    ends_filled = bool(row[-1].strip())
    if fuller_below and _has_number(below) and len(row) == len(below) and ends_filled:
        return True  # it spans the data right below it
    # A long title is told from such a header by the header that follows it.
    header_below = fuller_below and not _has_number(below)
    set_apart = next_line > line + 1 or len(row) < len(below) or not ends_filled
    if header_below and set_apart:
        return False
    return filled(row) > width / 2 and filled(below) > width / 2


def count_footnotes(last: list[Record], top: list[Record], header: list[str]) -> int:
    """Say how many of a table's last rows are notes. `top` shows what its columns hold."""
    named = filled(header)
    if named == 1:
        return 0
    end = max(j for j, name in enumerate(header, 1) if name.strip())
    full = [(line, row) for line, row in top if len(row) >= end and filled(row) > named / 2]
    is_unbroken = all(below == above + 1 for (above, _), (below, _) in pairwise(top[:3]))
    notes = 0
    for count, ((line_above, _), (line, row)) in enumerate(reversed(list(pairwise(last))), 1):
        is_ragged = len(row) < end or filled(row[len(header) :]) > 0
        if not is_ragged and filled(row) > max(1, named / 2):
            break
        above = [earlier for its_line, earlier in full if its_line < line]
        fits = [_fit(cell.strip(), j, above) for j, cell in enumerate(row[:end]) if cell.strip()]
        is_marked = _NOTE.match(" ".join(row).strip()) or (len(row) < end and filled(row) == 1)
        if True in fits and not is_marked:
            break
        is_set_apart = is_unbroken and line > line_above + 1
        if is_ragged:  # a fault to report, unless it is plainly a note
            is_note = is_marked or is_set_apart
        else:  # in two columns, a lone cell is more likely a row that has no class yet
            is_note = is_marked or (named > 2 and (is_set_apart or False in fits or notes > 0))
        if is_note:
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
