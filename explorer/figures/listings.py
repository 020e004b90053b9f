"""Plain HTML tables, which many pages share."""

from collections.abc import Sequence

from htpy import Element, Node, div, table, tbody, td, th, thead, tr

from explorer.locales import _
from explorer.tables.table import Table


def grid(titles: Sequence[Node], rows: Sequence[Element], classes: str = "") -> Element:
    head = thead[tr[[th(scope="col")[title] for title in titles]]]
    return div(".scroll", tabindex="0")[table(f".figures{classes}")[head, tbody[rows]]]


def listing(
    rows: Table, numbered: Sequence[Node], names: Sequence[str], longest: int | None = 60
) -> Element:
    texts = [rows[name].texts.tolist() for name in names]
    lines = [
        tr[
            th(scope="row")[number],
            [td(title=column[i][:300])[column[i][:longest]] for column in texts],
        ]
        for i, number in enumerate(numbered)
    ]
    return grid([_("row"), *names], lines, ".rows")
