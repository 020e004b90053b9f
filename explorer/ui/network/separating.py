"""The d-separation section: test whether two nodes are independent given others."""

from htpy import Node, p

from explorer.figures.actions import Action, choice
from explorer.figures.actions import act as button
from explorer.figures.network_graph import GraphView
from explorer.lesson.network import NetworkSettings
from explorer.lesson.shown_network import ShownNetwork
from explorer.locales import _
from explorer.models.networks.separation import separation
from explorer.ui.network.figures import paths
from explorer.ui.session import Session
from explorer.ui.shell.presenting import revealed


def panel(session: Session, shown: ShownNetwork) -> tuple[GraphView, Node]:
    if len(shown.names) < 2:
        return GraphView(), p[_("d-separation needs two nodes. Add one under Build.")]
    pair, given = shown.pair, shown.named(shown.given)
    a, b = shown.named(pair)
    found = (
        None if revealed(session, 1) is not None else separation(shown.typed.parents, a, b, given)
    )
    titles = {str(i): name for i, name in enumerate(shown.names)}
    return paths.on_graph(found, (a, b), given), [
        p(".pills")[
            _("Independent?"),
            choice(_("The first node"), titles, str(pair[0]), "first"),
            choice(_("The second node"), titles, str(pair[1]), "second"),
        ],
        _conditions(shown.names, (a, b), given),
        paths.verdict(found, a, b, given) if found else None,
    ]


def _conditions(names: list[str], pair: tuple[str, str], given: list[str]) -> Node:
    """List the given nodes, each with a button that removes it, and then offer the others."""
    chosen, others = [], []
    for i, name in enumerate(names):
        if name in given:
            label = _("Remove {name}", name=name)
            chosen.append(button(".pill.listed", "node", str(i), aria_label=label)[f"{name} ×"])
        elif name not in pair:
            others.append(button(".add", "node", str(i))[f"+ {name}"])
    return [
        p(".pills")[[_("Given:"), chosen] if chosen else _("No node is given.")],
        p(".pills")[bool(others) and [_("Add a condition:"), others]],
    ]


def act(session: Session, shown: ShownNetwork, action: Action) -> None:
    (a, b), given = shown.pair, set(shown.given)
    match action:
        case ["first", str(i)]:
            session.change(NetworkSettings, pair=(int(i), a if int(i) == b else b))
        case ["second", str(i)]:
            session.change(NetworkSettings, pair=(b if int(i) == a else a, int(i)))
        case ["node", str(i)] if int(i) not in (a, b):
            session.change(NetworkSettings, given=tuple(sorted(given ^ {int(i)})))
