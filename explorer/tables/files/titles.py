"""Find a table's header among the titles and notes above it."""

from itertools import pairwise
from statistics import median, mode

from explorer.tables import cells
from explorer.tables.files.header import guess_header
from explorer.tables.files.notes import NOTE, filled
from explorer.tables.files.splitting import Record


def _has_number(row: list[str]) -> bool:
    return any(cells.looks_like_number(cell.strip()) for cell in row)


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
    """Recognise R's write.table, which starts each row with a name that has no header cell."""
    (header_line, header), *body = records
    while len(body) > 2 and NOTE.match(" ".join(body[-1][1])):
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
    guess = guess_header(rows)
    return not (guess.settled or (guess.present and len(rows) >= 10))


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
            is_set_apart = its_line > line + distance or bool(NOTE.match(" ".join(first)))
            if is_ragged and is_set_apart and not _has_number(row):
                return True
            below = [row for _, row in records[distance:]]
            return not _has_number(row) and guess_header(below).settled
        if not is_ragged and _has_number(row) and filled(row) > width / 2:
            return False  # data have begun
    return False


def _starts_with_wide_title(records: list[Record], width: float) -> bool:
    """Recognise a title as wide as the table, above a blank line, the header and numbers."""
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
