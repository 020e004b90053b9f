"""Plain HTML tables, which many pages share."""

from collections.abc import Sequence

from htpy import Element, Node, caption, div, table, tbody, td, th, thead, tr

from explorer.locales import _
from explorer.tables.column import Ints
from explorer.tables.table import Table

LISTED_COLUMNS = 8


def grid(titles: Sequence[Node], rows: Sequence[Element], classes: str = "") -> Element:
    head = thead[tr[[th(scope="col")[title] for title in titles]]]
    return div(".scroll")[table(f".figures{classes}")[head, tbody[rows]]]


def card(title: str, titles: Sequence[Node], rows: Sequence[Element], *below: Node) -> Element:
    """A small table in a frame, with a header at the start of each row."""
    head = thead[tr[td, [th(scope="col")[title] for title in titles]]]
    return div(".card")[table[caption(title=title)[title], head, tbody[rows]], below]


def row(header: Node, *cells: Node) -> Element:
    return tr[th(scope="row")[header], [td[cell] for cell in cells]]


def listing(
    source: Table, positions: Ints, numbers: Sequence[Node] = (), longest: int | None = 60
) -> Element:
    """Some rows of a table, under their own numbers unless others are given."""
    columns = [column.texts.tolist() for column in source.take(positions).columns.values()]
    lines = [
        tr[th(scope="row")[number], [td(title=text[:300])[text[:longest]] for text in texts]]
        for number, *texts in zip(
            numbers or [f"{i + 1:,}" for i in positions], *columns, strict=True
        )
    ]
    return grid([_("row"), *source.columns], lines, ".rows")


def row_range(start: int, shown: int, count: int) -> str:
    return _(
        "Rows {first:,}–{last:,} of {count:,}", first=start + 1, last=start + shown, count=count
    )
