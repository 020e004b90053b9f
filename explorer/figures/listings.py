"""Plain HTML tables, which many pages share."""

from collections.abc import Sequence

from htpy import Element, Node, caption, div, table, tbody, td, th, thead, tr

from explorer.locales import _
from explorer.tables.column import Ints
from explorer.tables.table import Table

LISTED_COLUMNS = 8


def grid(titles: Sequence[Node], rows: Sequence[Element], classes: str = "") -> Element:
    """Make a table that scrolls sideways when it is too wide."""
    head = thead[tr[_column_headers(titles)]]
    return div(".scroll")[table(f".figures{classes}")[head, tbody[rows]]]


def card(title: str, titles: Sequence[Node], rows: Sequence[Element], *below: Node) -> Element:
    """Frame a small table that has a header at the start of each row."""
    head = thead[tr[td, _column_headers(titles)]]
    return div(".card")[table[caption(title=title)[title], head, tbody[rows]], below]


def _column_headers(titles: Sequence[Node]) -> list[Element]:
    return [th(scope="col")[title] for title in titles]


def row(header: Node, *cells: Node) -> Element:
    return tr[th(scope="row")[header], [td[cell] for cell in cells]]


def listing(
    source: Table, positions: Ints, numbers: Sequence[Node] = (), longest: int | None = 60
) -> Element:
    """List some rows of a table, under their own numbers unless others are given."""
    numbers = numbers or [f"{position + 1:,}" for position in positions]
    listed = source.take(positions)
    columns = [column.texts.tolist() for column in listed.columns.values()]
    lines = []
    for number, *texts in zip(numbers, *columns, strict=True):
        cells = [td(title=text[:300])[text[:longest]] for text in texts]
        lines.append(tr[th(scope="row")[number], cells])
    return grid([_("row"), *source.columns], lines, ".rows")


def row_range(start: int, shown: int, count: int) -> str:
    return _(
        "Rows {first:,}–{last:,} of {count:,}", first=start + 1, last=start + shown, count=count
    )
