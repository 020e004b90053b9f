"""One node as a form: its name, its parents, its values and its table."""

from htpy import Element, Node, div, p, table, tbody, td, th, thead, tr

from explorer.figures import cells
from explorer.figures.actions import act
from explorer.locales import _
from explorer.models.networks.reading import NetworkReading
from explorer.models.networks.typed import MOST_VALUES, TypedNetwork
from explorer.models.networks.validation import row_title
from explorer.ui.network.figures.tables import table_title


def editor(reading: NetworkReading, i: int) -> Element:
    typed, at = reading.typed, str(i)
    name, node = typed.names[i], typed.nodes[i]
    remove = cells.remove(_("Remove {name}", name=name), "remove node", at, name=name)
    return div(".card.node")[
        p(".title")[
            cells.cell(_("The node's name"), node.name, "name", at, hint=name, look=".name"),
            len(typed.nodes) > 1 and remove,
        ],
        len(typed.nodes) > 1 and _parents(typed, i),
        p(".table-title")[_("Type the table {table}", table=table_title(typed, name))],
        div(".scroll")[table[_head(typed, i), tbody[_rows(reading, i)]]],
        p(".adding")[len(node.values) < MOST_VALUES and cells.add(_("Value"), "add value", at)],
        cells.remarks_on(reading.titled(i)),
        cells.typing_hint(),
    ]


def _parents(typed: TypedNetwork, i: int) -> Node:
    """List a node's parents, each with a button that removes it, and then offer the other nodes."""
    parents, others = [], []
    for j, name in enumerate(typed.names):
        action, edge = ("edge", str(j), str(i)), {"parent": name, "child": typed.names[i]}
        if j in typed.nodes[i].parents:
            label = _("Remove the edge {parent} → {child}", **edge)
            parents.append(act(".pill.listed", *action, aria_label=label)[f"{name} ×"])
        elif j != i:
            label = _("Add the edge {parent} → {child}", **edge)
            others.append(act(".add", *action, aria_label=label)[f"+ {name}"])
    return [
        p(".pills")[[_("Parents:"), parents] if parents else _("This node has no parents.")],
        p(".pills")[bool(others) and [_("Add a parent:"), others]],
    ]


def _head(typed: TypedNetwork, i: int) -> Element:
    name, node = typed.names[i], typed.nodes[i]
    values = []
    for v, value in enumerate(typed.values[name]):
        called = _("Value {number} of {name}", number=v + 1, name=name)
        cell = cells.cell(called, node.values[v], "label", str(i), str(v), hint=value, look=".name")
        remove = cells.remove(
            _("Remove {name}", name=value), "remove value", str(i), str(v), name=value
        )
        values.append(th(scope="col")[div(".labelled")[cell, len(node.values) > 2 and remove]])
    return thead[
        tr[[th(scope="col", title=parent)[parent] for parent in typed.parents[name]], values]
    ]


def _rows(reading: NetworkReading, i: int) -> list[Node]:
    typed = reading.typed
    name, parents = typed.names[i], typed.parents[typed.names[i]]
    rows: list[Node] = []
    for r, (given, read) in enumerate(zip(typed.given_values(i), reading.rows[name], strict=True)):
        row = []
        for v, text in enumerate(typed.nodes[i].rows[r]):
            label = row_title(f"{name} = {typed.values[name][v]}", parents, given)
            action = ("cell", str(i), str(r), str(v))
            row.append(td[cells.probability_cell(label, text, read, v, *action)])
        rows.append(tr[[th(scope="row", title=value)[value] for value in given], row])
    return rows
