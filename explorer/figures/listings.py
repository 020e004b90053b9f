"""Shorthands for the tables that many pages share."""

from collections.abc import Sequence

from htpy import Element, Node, div, p, td, th, tr

from explorer.figures import document
from explorer.figures.document import Group
from explorer.locales import _
from explorer.tables.column import Ints
from explorer.tables.table import Table

LISTED_COLUMNS = 8


def grid(titles: Sequence[Node], rows: Sequence[Element], classes: str = "") -> document.Table:
    """Make a table that scrolls sideways when it is too wide."""
    return document.Table(titles, rows, classes=classes)


def card(
    title: str, titles: Sequence[Node], rows: Sequence[Element], *below: Node
) -> document.Table:
    """Frame a small table that has a header at the start of each row."""
    return document.Table([None, *titles], rows, title, below=below)


def cards(content: Node, classes: str = "") -> Group:
    """Lay cards out side by side."""
    return Group(div(f".cards{classes}"), content)


def row(header: Node, *cells: Node) -> Element:
    return tr[th(scope="row")[header], [td[cell] for cell in cells]]


def listing(
    source: Table, positions: Ints, numbers: Sequence[Node] = (), longest: int | None = 60
) -> document.Table:
    """List some rows of a table, under their own numbers unless others are given."""
    numbers = numbers or [f"{position + 1:,}" for position in positions]
    listed = source.take(positions)
    columns = [column.texts.tolist() for column in listed.columns.values()]
    lines = []
    for number, *texts in zip(numbers, *columns, strict=True):
        cells = [td(title=text[:300])[text[:longest]] for text in texts]
        lines.append(tr[th(scope="row")[number], cells])
    return grid([_("row"), *source.columns], lines, ".rows")


def first_columns_note(count: int) -> Node:
    """Say that a listing shows only the first of `count` columns, if it does."""
    said = _("The first {shown} of {count:,} columns are shown.", shown=LISTED_COLUMNS, count=count)
    return count > LISTED_COLUMNS and p(".note")[said]


def row_range(start: int, shown: int, count: int) -> str:
    return _(
        "Rows {first:,}–{last:,} of {count:,}", first=start + 1, last=start + shown, count=count
    )
