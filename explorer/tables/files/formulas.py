"""Find formulas that a program wrote and no spreadsheet has calculated, so they have no value."""

import io
import re

from explorer.locales import Message
from explorer.tables.files import ods

_XLSX_FORMULA = re.compile(
    rb"<c (?P<attributes>[^>]*)>\s*<f\b[^>]*?(?:/>|>[^<]*</f>)\s*(?:<v>(?P<value>[^<]*)</v>)?"
)
_XLSX_PLACE = re.compile(rb'\br="([A-Z]+[0-9]+)"')


def uncalculated_in_xlsx(sheet: bytes, book: bytes) -> Message | None:
    """Describe such formulas, given the XML of a sheet and of its workbook."""
    if b"</f>" not in sheet:
        return None
    empty, zero = [], []
    has_results = False
    for cell in _XLSX_FORMULA.finditer(sheet):
        if not (place := _XLSX_PLACE.search(cell["attributes"])):
            continue
        if cell["value"] == b"0":
            zero.append(place[1].decode())
        elif cell["value"] or b't="str"' in cell["attributes"]:
            has_results = True  # of which an empty text is one
        else:
            empty.append(place[1].decode())
    # XlsxWriter stores 0 for every formula, and asks that they be calculated on opening.
    are_stand_ins = not has_results and b'fullCalcOnLoad="1"' in book
    return _described([*empty, *zero] if are_stand_ins else empty)


def uncalculated_in_ods(content: bytes, sheet: str) -> Message | None:
    """Describe such formulas in one sheet of an ods file."""
    if b"table:formula" not in content:
        return None
    places: list[str] = []
    is_suspect = False

    def visit(tag: str, attributes: ods.Attributes, at: ods.Position) -> None:
        nonlocal is_suspect
        if tag == "text:p" and is_suspect:
            places.pop()  # its result is a text, perhaps an empty one
        is_formula = tag in ods.CELL_TAGS and at.sheet == sheet and "table:formula" in attributes
        is_suspect = is_formula and not any(name.endswith("value") for name in attributes)
        if is_suspect:
            places.append(f"{_letters(at.column)}{at.row + 1}")

    ods.walk(io.BytesIO(content), visit)
    return _described(places)


def _letters(column: int) -> str:
    """Name a column as a spreadsheet does: 0 is A, and 26 is AA."""
    return ("" if column < 26 else _letters(column // 26 - 1)) + chr(ord("A") + column % 26)


def _described(places: list[str]) -> Message | None:
    if not places:
        return None
    return Message(
        "The formula in cell {cell} was never calculated, so the file does not hold its value. "
        "Cells like it: {count:,}. Open the file in a spreadsheet and save it again.",
        cell=places[0],
        count=len(places),
    )
