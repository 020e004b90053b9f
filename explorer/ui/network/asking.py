"""The question that variable elimination answers: its controls, and the query that they make."""

from htpy import Node, div, label, p

from explorer.errors import InputError
from explorer.figures import cells
from explorer.figures.actions import Action, choice
from explorer.figures.actions import act as button
from explorer.lesson.network import NetworkSettings, Question
from explorer.locales import Message, _
from explorer.models.core.probability import Distribution, about
from explorer.models.given.blocks import LONGEST_CELL
from explorer.models.given.typed import put
from explorer.models.networks.soft_evidence import SoftEvidence
from explorer.models.networks.working import Query
from explorer.tables.table import abbreviated_list
from explorer.ui.network.source import OnShow
from explorer.ui.session import Session

QUESTIONS: dict[Question, Message] = {
    "posterior": Message("Posterior distribution"),
    "evidence": Message("Probability of the evidence"),
    "explanation": Message("Most probable explanation (MPE)"),
    "soft": Message("Soft evidence (Jeffrey's rule)"),
}


def query_nodes(shown: OnShow) -> list[str]:
    """List the nodes whose joint distribution is asked for. Two of the questions have none."""
    if shown.settings.question in ("evidence", "explanation"):
        return []
    return list(dict.fromkeys(shown.named((shown.node, *shown.settings.joined))))


def _soft_node(shown: OnShow) -> int:
    """Return the chosen node, or by default the last that is not the query node."""
    chosen, count = shown.settings.soft_node, len(shown.names)
    if chosen is not None and chosen < count:
        return chosen
    return max(set(range(count)) - {shown.node}, default=0)


def _soft_cells(shown: OnShow) -> tuple[str, ...]:
    i = _soft_node(shown)
    count = len(shown.typed.nodes[i].values)
    typed = shown.settings.soft_cells if i == shown.settings.soft_node else ()
    return (*typed, *[""] * count)[:count]


def _soft_names(shown: OnShow) -> list[str]:
    return [shown.names[_soft_node(shown)]] if shown.settings.question == "soft" else []


def obstacle(shown: OnShow) -> Message | None:
    """Say what must be filled in before the question has an answer."""
    for name in (*query_nodes(shown), *_soft_names(shown)):
        if name not in shown.reading.network.values:
            return Message(
                "“{name}” cannot be worked out until its table and its ancestors' are finished. "
                "Fill them in under Build.",
                name=name,
            )
    for name in _soft_names(shown):
        if fault := Distribution.read(_soft_cells(shown)).obstacle:
            return about(f"q({name})", fault)
    if not shown.reading.network.values:
        return Message("No table is finished yet. Fill them in under Build.")
    return None


def query(shown: OnShow) -> Query:
    """Return what the page and its export work out. Raise InputError if there is an obstacle."""
    if message := obstacle(shown):
        raise InputError(message)
    nodes, soft = query_nodes(shown), None
    for name in _soft_names(shown):
        ratios = Distribution.read(_soft_cells(shown)).known
        soft = SoftEvidence(name, tuple(ratio.value for ratio in ratios))
    ignored = {*nodes, *_soft_names(shown)}
    evidence = {name: v for name, v in shown.evidence.items() if name not in ignored}
    return Query(tuple(nodes), evidence, shown.settings.question == "explanation", soft)


def set_aside(shown: OnShow) -> Node:
    """Say which observations the question ignores, if any."""
    asked = [name for name in query_nodes(shown) if name in shown.evidence]
    notes = [
        _("{name} has soft evidence, so its own observation is ignored here.", name=name)
        for name in _soft_names(shown)
        if name in shown.evidence and name not in asked
    ]
    if len(asked) > 1:
        names = abbreviated_list(asked)
        notes.append(
            _("{names} are query nodes, so their own observations are ignored here.", names=names)
        )
    elif asked:
        notes.append(
            _("{name} is the query node, so its own observation is ignored here.", name=asked[0])
        )
    return [p(".note")[note] for note in notes]


def controls(shown: OnShow) -> Node:
    question = shown.settings.question
    titles: dict[str, str] = {key: _(title) for key, title in QUESTIONS.items()}
    return [
        p(".pills")[_("Calculate"), choice(_("Calculate"), titles, question, "question")],
        bool(query_nodes(shown)) and _node_pickers(shown),
        question == "soft" and _soft_controls(shown),
    ]


def _titles(shown: OnShow) -> dict[str, str]:
    return {str(i): name for i, name in enumerate(shown.names)}


def _node_pickers(shown: OnShow) -> Node:
    asked, titles = query_nodes(shown), _titles(shown)
    others = {i: name for i, name in titles.items() if name not in asked}
    joined = [
        button(
            ".pill.listed",
            "unjoin",
            str(shown.names.index(name)),
            aria_label=_("Remove {name}", name=name),
        )[f"{name} ×"]
        for name in asked[1:]
    ]
    more = _("Add a query node")
    return p(".pills")[
        _("Query node"),
        choice(_("Query node"), titles, str(shown.node), "node"),
        joined,
        bool(others) and choice(more, {"": f"+ {more}", **others}, "", "join"),
    ]


def _soft_controls(shown: OnShow) -> Node:
    i, typed = _soft_node(shown), _soft_cells(shown)
    name, row = shown.names[i], Distribution.read(typed)
    inputs = [
        label[
            f"q({value})",
            cells.probability_cell(
                f"q({name} = {value})", typed[v], row, v, "soft cell", str(i), str(v)
            ),
        ]
        for v, value in enumerate(shown.typed.values[name])
    ]
    title = _("Soft evidence on")
    return div[
        p(".pills.soft")[title, choice(title, _titles(shown), str(i), "soft node"), inputs],
        cells.faults([], [about(f"q({name})", row.note)] if row.note else []),
    ]


def act(session: Session, shown: OnShow, action: Action) -> bool:
    """Change the question, and return whether the action was one of these controls'."""
    settings, nodes = shown.settings, _titles(shown)
    match action:
        case ["question", str(key)] if key in QUESTIONS:
            session.change(NetworkSettings, question=key, order=())
        case ["join", str(i)] if i in nodes:
            session.change(NetworkSettings, joined=tuple(dict.fromkeys((*settings.joined, int(i)))))
        case ["unjoin", str(i)]:
            session.change(NetworkSettings, joined=tuple(j for j in settings.joined if str(j) != i))
        case ["soft node", str(i)] if i in nodes:
            session.change(NetworkSettings, soft_node=int(i), soft_cells=())
        case ["soft cell", str(i), str(v), str(text)]:
            _type(session, shown, int(i), int(v), text)
        case _:
            return False
    return True


def _type(session: Session, shown: OnShow, i: int, v: int, text: str) -> None:
    """Fill a cell of the soft evidence. One that has gone meanwhile changes nothing."""
    typed = _soft_cells(shown)
    if i == _soft_node(shown) and v < len(typed):
        session.change(NetworkSettings, soft_node=i, soft_cells=put(typed, v, text[:LONGEST_CELL]))
