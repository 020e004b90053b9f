"""The Build section: add nodes, draw edges, and type or count the tables."""

from dataclasses import dataclass, field, replace
from functools import partial

from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import cells, remarks
from explorer.figures.actions import Action
from explorer.figures.actions import act as button
from explorer.figures.network_graph import GraphView
from explorer.lesson import Lesson
from explorer.lesson.network import NetworkSettings
from explorer.lesson.shown_network import ShownNetwork, columns, usual_values
from explorer.locales import Message, _
from explorer.models.networks.families import is_joint_table
from explorer.models.networks.graphs import Edge
from explorer.models.networks.separation import CycleError
from explorer.models.networks.templates import Columns
from explorer.models.networks.typed import TypedNetwork, table_grid
from explorer.ui.network import observing
from explorer.ui.network.figures import parameters
from explorer.ui.network.figures.editor import editor
from explorer.ui.session import PageView, Session

REMEMBERED = 100  # changes of an edge
RESTARTING = ("remove node", "remove value", "count", "unsmoothed")  # actions that forget those


@dataclass
class _Drawing(PageView):
    parent: int | None = None  # of the edge that is half drawn
    refused: CycleError | None = None


@dataclass
class _Relinked:
    """The network as it was before each change of an edge, so that a child's rows can come back."""

    earlier: list[TypedNetwork] = field(default_factory=list)
    latest: TypedNetwork | None = None  # to which those led. Any other network has no such past


def panel(session: Session, shown: ShownNetwork) -> tuple[GraphView, Node]:
    drawing, names = session.view(_Drawing), shown.names
    parent = next(iter(shown.named(() if drawing.parent is None else (drawing.parent,))), None)
    cycle: list[Edge] = []
    if drawing.refused and drawing.refused.message is session.problem:
        cycle = drawing.refused.cycle
    view = observing.chosen(_bars(shown), parent or names[shown.node])
    looks = {**view.looks, **{name: "blocks" for edge in cycle for name in edge}}
    half_drawn = _("Now click the child of {name}, or its → again to stop.", name=parent)
    can_count = set(names) <= set(session.lesson.data.table.columns)
    return replace(view, looks=looks, faulty=cycle, building=True), [
        can_count and _smoothing_notice(session.lesson),
        editor(shown.reading, shown.node),
        p(".pills")[
            cells.add(_("Node"), "add node"),
            can_count and button(".add", "count")[_("Estimate the tables from the data")],
        ],
        parent and remarks.notice(half_drawn, tone="change"),
        parameters.counts(shown.typed),
    ]


def _smoothing_notice(lesson: Lesson) -> Node:
    """Offer to stop smoothing a joint table, whose probabilities α would swamp."""
    if not lesson.options.alpha or not is_joint_table(lesson.data):
        return None
    text = _(
        "The rows' weights sum to 1, as in a joint table. Smoothing with α = {alpha:g} "
        "distorts those probabilities.",
        alpha=float(lesson.options.alpha),
    )
    return remarks.notice(text, button(".fix", "unsmoothed")[_("Estimate the tables with α = 0")])


def _bars(shown: ShownNetwork) -> GraphView:
    """A network that is too dense to answer must still be open to editing."""
    try:
        return observing.bars(shown)
    except InputError:
        return observing.bars(shown, hidden=True)


def act(session: Session, shown: ShownNetwork, action: Action) -> None:
    """Make one edit. One for a node that has gone meanwhile, as after Undo, changes nothing."""
    drawing, typed = session.view(_Drawing), shown.typed
    settings = replace(shown.settings, evidence=shown.observations, node=shown.node)
    nodes = [str(i) for i in range(len(typed.nodes))]
    parent, drawing.parent = drawing.parent, None
    relinked = session.view(_Relinked)
    if relinked.latest != typed or action[0] in RESTARTING:
        relinked.earlier.clear()
    match action:
        case ["from" | "node" | "value", str(i), *_] if str(parent) in nodes and i in nodes:
            if parent is not None and parent != int(i):
                _link(session, shown, settings, parent, int(i))
        case ["from", str(i)]:
            drawing.parent = int(i)
        case ["node" | "value", str(i), *_]:
            session.change(NetworkSettings, node=int(i))
        case ["edge", str(i), str(j)] if i in nodes and j in nodes:
            _link(session, shown, settings, int(i), int(j))
        case ["add node"]:
            grown = typed.with_new_node(usual_values())
            _keep(session, replace(settings, node=len(nodes)), grown)
        case ["remove node", str(i)] if i in nodes and len(nodes) > 1:
            _remove_node(session, settings, typed, int(i))
        case ["count"]:
            counted = columns(session.lesson, session.remember).counted(typed.parents)
            _keep(session, _for_values(settings, typed, counted), counted)
        case ["unsmoothed"]:
            options = replace(session.lesson.options, alpha=0)
            counted = Columns.of(session.lesson.data, options).counted(typed.parents)
            edited = _for_values(settings, typed, counted).with_edit(counted)
            session.change(Lesson, options=options, network=edited)
        case ["paste", str(block), "cell", str(i), str(row), str(v)] if i in nodes:
            _keep(session, settings, table_grid(int(i)).pasted(typed, block, int(row), int(v)))
        case ["paste", str(block), "label", str(i), str(v)] if i in nodes:
            pasted = table_grid(int(i)).pasted(typed, block, 0, int(v), corner="column name")
            _keep(session, settings, pasted)
        case [verb, str(i), *rest] if i in nodes:
            _edit_node(session, settings, typed, int(i), [verb, *rest])


def _for_values(settings: NetworkSettings, old: TypedNetwork, new: TypedNetwork) -> NetworkSettings:
    """Forget the evidence if the nodes' values have changed under it."""
    return settings if new.values == old.values else replace(settings, evidence=(), soft_cells=())


def _remove_node(session: Session, settings: NetworkSettings, typed: TypedNetwork, i: int) -> None:
    """Remove a node, and say which of their rows its children keep."""
    cut = typed.without_node(i)
    shrunk = _following(session, typed, cut)
    remove = partial(_keep, session, settings.without_node(i), shrunk)
    if shrunk == cut and any(i in node.parents for node in typed.nodes):
        deleted = Message(
            "Deleted “{name}”. Its children keep the rows in which it is “{value}”.",
            name=typed.names[i],
            value=typed.nodes[i].values[0],
        )
        session.delete(deleted, remove)
    else:
        remove()


def _edit_node(
    session: Session, settings: NetworkSettings, typed: TypedNetwork, i: int, action: Action
) -> None:
    node = typed.nodes[i]
    values, rows = ([str(n) for n in range(len(part))] for part in (node.values, node.rows))
    match action:
        case ["name", str(name)]:
            edited = typed.with_node(i, replace(node, name=name))
        case ["label", str(v), str(name)] if v in values:
            edited = typed.with_value_named(i, int(v), name)
        case ["cell", str(row), str(v), str(text)] if row in rows and v in values:
            edited = typed.with_cell(i, int(row), int(v), text)
        case ["add value"]:
            edited = typed.with_new_value(i)
        case ["remove value", str(v)] if v in values and len(values) > 1:
            settings, edited = settings.without_value(i, int(v)), typed.without_value(i, int(v))
        case _:
            return
    if edited != typed:
        _keep(session, settings, edited)


def _link(
    session: Session, shown: ShownNetwork, settings: NetworkSettings, parent: int, child: int
) -> None:
    """Draw an edge, or remove it if it is there."""
    typed = shown.typed
    change = typed.without_edge if parent in typed.nodes[child].parents else typed.with_edge
    try:
        changed = change(parent, child)
    except CycleError as error:
        session.view(_Drawing).refused = error
        raise
    earlier = session.view(_Relinked).earlier
    changed = changed.with_earlier_table(child, earlier)
    earlier[:] = [*earlier[-REMEMBERED:], typed]
    _keep(session, replace(settings, node=child), _following(session, typed, changed))


def _following(session: Session, old: TypedNetwork, new: TypedNetwork) -> TypedNetwork:
    """Tables that were the rows' counts stay so when the graph changes. Typed ones are kept."""
    if not set(old.names) <= set(session.lesson.data.table.columns):
        return new
    try:
        table = columns(session.lesson, session.remember)
        was_counted = table.counted(old.parents).nodes == old.nodes
    except InputError:
        return new
    return table.counted(new.parents) if was_counted else new


def _keep(session: Session, settings: NetworkSettings, typed: TypedNetwork) -> None:
    session.view(_Relinked).latest = typed
    session.change(Lesson, network=settings.with_edit(typed))
