"""Variable elimination for one node, in the order that the student chooses."""

from htpy import Node, p, span

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.actions import Action, choice
from explorer.figures.actions import act as button
from explorer.lesson.network import NetworkSettings
from explorer.locales import _
from explorer.models.networks.working import Working
from explorer.ui.network import observing
from explorer.ui.network.figures import elimination
from explorer.ui.network.figures.graph import GraphView
from explorer.ui.network.source import OnShow
from explorer.ui.session import Session
from explorer.ui.shell.presenting import revealed


def worked(shown: OnShow, order: list[str] | None = None) -> Working | None:
    """Eliminate variables for the chosen node, or return None if its table is unfinished."""
    name, network = shown.names[shown.node], shown.reading.network
    if name not in network.values:
        return None
    others = {other: v for other, v in shown.evidence.items() if other != name}
    return Working.of(
        network, name, others, shown.named(shown.settings.order) if order is None else order
    )


def panel(session: Session, shown: OnShow) -> tuple[GraphView, Node]:
    name = shown.names[shown.node]
    titles = {str(i): title for i, title in enumerate(shown.names)}
    picker = [_("Query node"), choice(_("Query node"), titles, str(shown.node), "node")]
    try:
        working = worked(shown)
    except InputError as error:  # the order was chosen under other evidence
        again = button(".fix", "order")[_("Start again")]
        return observing.bars(shown), [p(".pills")[picker], remarks.notice(_(error.message), again)]
    if not working:
        return observing.bars(shown), [p(".pills")[picker], observing.unfinished(shown)]
    blocks = elimination.steps(working, shown.in_fractions)
    step = revealed(session, len(blocks))
    return observing.chosen(observing.bars(shown, step is not None), name), [
        p(".pills")[picker, span(".asked")[elimination.question(working)]],
        set_aside(shown),
        blocks[:step],
        step is None and _choices(shown, working),
        observing.unfinished(shown),
    ]


def set_aside(shown: OnShow) -> Node:
    """Say that the node's observation is ignored, if it has one."""
    name = shown.names[shown.node]
    note = _("{name} is the query node, so its own observation is ignored here.", name=name)
    return name in shown.evidence and p(".note")[note]


def _choices(shown: OnShow, working: Working) -> Node:
    again = bool(working.steps) and button(".link", "order")[_("Start again")]
    if not working.choices:
        return bool(working.steps) and p(".note")[elimination.cost(working), " ", again]
    buttons = [
        button(".pill", "sum out", str(shown.names.index(name)))[
            name, span(".aside")[" ", _("{count:,} cells", count=cells)]
        ]
        for name, cells in working.choices.items()
    ]
    rest = button(".fix", "finish")[_("Eliminate the rest")]
    return p(".pills")[_("Sum out next:"), buttons, rest, again]


def act(session: Session, shown: OnShow, action: Action) -> None:
    match action:
        case ["sum out", str(i)]:
            order = shown.named((*shown.settings.order, int(i)))
        case ["finish"] if working := worked(shown):
            order = working.completed_order
        case ["order"]:
            order = []
        case _:
            observing.act(session, shown, action)
            return
    if working := worked(shown, order):  # which refuses an order that costs too much
        session.change(NetworkSettings, order=tuple(map(shown.names.index, working.order)))
