"""Find formulas that a program wrote and no spreadsheet has calculated, so they have no value."""

import re
from xml.parsers import expat

from explorer.locales import Message

_XLSX_FORMULA = re.compile(
    rb"<c (?P<attributes>[^>]*)>\s*<f\b[^>]*?(?:/>|>[^<]*</f>)\s*(?:<v>(?P<value>[^<]*)</v>)?"
)
_XLSX_PLACE = re.compile(rb'\br="([A-Z]+[0-9]+)"')
_ODS_CELLS = ("table:table-cell", "table:covered-table-cell")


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
    current = None
    row = next_row = column = 0
    is_suspect = False

    def begin(tag: str, attributes: dict[str, str]) -> None:
        nonlocal current, row, next_row, column, is_suspect
        if tag == "text:p" and is_suspect:
            places.pop()  # its result is a text, perhaps an empty one
        is_suspect = False
        if tag == "table:table":
            current, next_row = attributes.get("table:name"), 1
        elif tag == "table:table-row":
            row, column = next_row, 0
            next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in _ODS_CELLS and current == sheet:
            is_suspect = "table:formula" in attributes and not any(
                name.endswith("value") for name in attributes
            )
            if is_suspect:
                places.append(f"{_letters(column)}{row}")
            column += int(attributes.get("table:number-columns-repeated", 1))

    parser = expat.ParserCreate()
    parser.StartElementHandler = begin
    parser.Parse(content, True)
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
