"""Read measurements that have their unit typed beside each number, as in "39.1 mm"."""

import re
from dataclasses import replace

from explorer.locales import Message
from explorer.tables import buffers, cells
from explorer.tables.column import Column
from explorer.tables.findings import Finding, merged, quoted
from explorer.tables.table import Table

FIRST_CELLS = 5
FEW_VALUES = 10


def without_units(table: Table) -> tuple[Table, list[Finding]]:
    """Keep only the numbers of each column whose cells share a unit and vary as measurements do."""
    columns, findings = dict(table.columns), []
    for name, column in table.columns.items():
        bare = None if column.declared else without_unit(column)
        if bare and _vary(bare.texts.iloc[: cells.SAMPLE].tolist()):
            columns[name] = bare
            findings.append(unit_removed(name, column))
    return replace(table, columns=columns), merged(findings)


def unit_removed(name: str, column: Column) -> Finding:
    message = Message(
        "the unit was removed from cells such as {cells}.",
        cells=quoted(column.texts.iloc[:FIRST_CELLS], 2),
    )
    button, done = Message("Keep the units"), Message("units removed")
    return Finding("units", message, button, {"keep_units": True}, columns=(name,), done=done)


def without_unit(column: Column) -> Column | None:
    """Keep only the numbers, if all that have a unit have the same."""
    first = buffers.arrow(column.texts)[:FIRST_CELLS].to_pylist()
    unit = next((match["unit"] for match in map(cells.WITH_UNIT.fullmatch, first) if match), None)
    if unit is None:
        return None
    texts = column.texts
    is_measured = cells.contain(texts, f"^{cells.BARE_NUMBER}(?: ?{re.escape(unit)})?$")
    if not (is_measured | cells.is_number_gap(texts)).all():
        return None
    numbers = texts.str.removesuffix(unit).str.rstrip(" ")
    return replace(column, cells=texts.mask(is_measured, numbers), unit=unit)


def _vary(texts: list[str]) -> bool:
    """Return whether values vary as measurements do. "2 doors" and "4 doors" are categories."""
    distinct = {text for text in texts if not cells.is_gap_among_numbers(text)}
    is_fine = len(distinct) > 5 or any("." in text for text in distinct)
    return len(distinct) > FEW_VALUES or (is_fine and len(distinct) > len(texts) / 2)
