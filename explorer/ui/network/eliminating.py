"""Variable elimination for one question, in the order that the student chooses."""

from dataclasses import replace

from htpy import Node, p, span

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.actions import Action
from explorer.figures.actions import act as button
from explorer.figures.network_graph import GraphView
from explorer.lesson.network import NetworkSettings
from explorer.lesson.network_query import obstacle, worked
from explorer.lesson.shown_network import ShownNetwork
from explorer.locales import _
from explorer.models.networks.working import Working
from explorer.ui.network import asking, observing
from explorer.ui.network.figures import elimination
from explorer.ui.session import Session
from explorer.ui.shell.presenting import revealed


def bars(shown: ShownNetwork, working: Working, hidden: bool = False) -> GraphView:
    """Return the graph's view, with any soft evidence in its bars."""
    view, soft = observing.bars(shown, hidden), working.query.soft
    if soft:
        seen = {name: v for name, v in view.evidence.items() if name != soft.node}
        shares = None if hidden else shown.reading.beliefs.given_soft(shown.evidence, soft)
        view = replace(view, shares=shares or {}, evidence=seen)
    return view


def panel(session: Session, shown: ShownNetwork) -> tuple[GraphView, Node]:
    controls, unfinished = asking.controls(shown), observing.unfinished(shown)
    if message := obstacle(shown):
        return observing.bars(shown), [controls, remarks.notice(_(message), tone="change")]
    try:
        working = worked(shown)
    except InputError as error:  # too many query nodes, or an order chosen under other evidence
        again = bool(shown.settings.order) and button(".fix", "order")[_("Start again")]
        return observing.bars(shown), [controls, remarks.notice(_(error.message), again)]
    blocks = elimination.steps(working, shown.in_fractions)
    step = revealed(session, len(blocks))
    view = bars(shown, working, hidden=step is not None)
    return observing.chosen(view, *working.query.nodes), [
        controls,
        p(".asked")[elimination.question(working)],
        asking.set_aside(shown),
        blocks[:step],
        step is None and _choices(shown, working),
        unfinished,
    ]


def _choices(shown: ShownNetwork, working: Working) -> Node:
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
    prompt = _("Max out next:") if working.query.maximise else _("Sum out next:")
    return p(".pills")[prompt, buttons, rest, again]


def act(session: Session, shown: ShownNetwork, action: Action) -> None:
    match action:
        case ["sum out", str(i)]:
            order = shown.named((*shown.settings.order, int(i)))
        case ["finish"]:
            order = worked(shown).completed_order
        case ["order"]:
            session.change(NetworkSettings, order=())
            return
        case _:
            if not asking.act(session, shown, action):
                observing.act(session, shown, action)
            return
    working = worked(shown, order)  # which refuses an order that costs too much
    session.change(NetworkSettings, order=tuple(map(shown.names.index, working.order)))
