"""Write small ods files by hand."""

import io
import zipfile

MEDIA_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest")
)


def cell(text=None, times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if text is None:
        return f"{start}/>"
    return f'{start} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'


def row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods(*sheets):
    tables = "".join(
        f'<table:table table:name="s{n}">{rows}</table:table>' for n, rows in enumerate(sheets)
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", MEDIA_TYPE)
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {NAMESPACES}/>")
        archive.writestr(
            "content.xml", f"<office:document-content {NAMESPACES}>{body}</office:document-content>"
        )
    return file.getvalue()


TABLE = row(cell("x"), cell("y")) + row(cell("a"), cell("p")) + row(cell("b"), cell("q"))


def with_stray(last_row, last_column):
    """Return the rows of TABLE, then a gap, then one filled cell."""
    gap = row(cell(), times=last_row - 4)
    return TABLE + gap + row(cell(times=last_column - 1), cell("stray"))


def stray_ods(last_row, last_column):
    return ods(with_stray(last_row, last_column))
