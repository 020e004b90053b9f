"""Find measurements that have their unit typed beside each number, as in "39.1 mm"."""

import re
from dataclasses import replace

from explorer.tables import buffers, cells
from explorer.tables.column import Column
from explorer.tables.kinds import FEW_VALUES

FIRST_CELLS = 5
_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?"
# A year, a month or a day is no measurement.
_WITH_UNIT = re.compile(rf"{_NUMBER} ?(?P<unit>(?![年月日号])(?:[^\W\d_]|[°℃℉/]){{1,8}})")


def without_unit(column: Column) -> Column | None:
    """Keep only the numbers, if they all have one unit and vary as measurements do."""
    unit = None if column.declared else _first_unit(column)
    if unit is None:
        return None
    texts = column.texts
    is_measured = cells.contain(texts, f"^{_NUMBER}(?: ?{unit})?$")
    if not (is_measured | cells.is_number_gap(texts)).all():
        return None
    if not _vary(texts[is_measured].iloc[: cells.SAMPLE].tolist()):
        return None
    numbers = texts.str.removesuffix(unit).str.rstrip(" ")
    return replace(column, cells=texts.mask(is_measured, numbers))


def _first_unit(column: Column) -> str | None:
    first = buffers.arrow(column.texts)[:FIRST_CELLS].to_pylist()
    matches = filter(None, map(_WITH_UNIT.fullmatch, first))
    return next((match["unit"] for match in matches), None)


def _vary(texts: list[str]) -> bool:
    """A few values that repeat, such as "2 doors" and "4 doors", are categories."""
    distinct = set(texts)
    has_decimals = any("." in text for text in distinct)
    return len(distinct) > FEW_VALUES or (has_decimals and len(distinct) > len(texts) / 2)
