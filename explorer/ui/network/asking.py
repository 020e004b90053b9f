"""The question that variable elimination answers: its controls."""

from htpy import Node, div, label, p

from explorer.figures import cells
from explorer.figures.actions import Action, choice
from explorer.figures.actions import act as button
from explorer.lesson.network import NetworkSettings, Question
from explorer.lesson.network_query import query_nodes, soft_cells, soft_names, soft_node
from explorer.lesson.shown_network import ShownNetwork
from explorer.locales import Message, _
from explorer.models.core.probability import Distribution, about
from explorer.models.given.blocks import LONGEST_CELL
from explorer.models.given.typed import put
from explorer.tables.table import abbreviated_list
from explorer.ui.session import Session

QUESTIONS: dict[Question, Message] = {
    "posterior": Message("Posterior distribution"),
    "evidence": Message("Probability of the evidence"),
    "explanation": Message("Most probable explanation (MPE)"),
    "soft": Message("Soft evidence (Jeffrey's rule)"),
}


def set_aside(shown: ShownNetwork) -> Node:
    """Say which observations the question ignores, if any."""
    asked = [name for name in query_nodes(shown) if name in shown.evidence]
    notes = [
        _("{name} has soft evidence, so its own observation is ignored here.", name=name)
        for name in soft_names(shown)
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


def controls(shown: ShownNetwork) -> Node:
    question = shown.settings.question
    titles: dict[str, str] = {key: _(title) for key, title in QUESTIONS.items()}
    return [
        p(".pills")[_("Calculate"), choice(_("Calculate"), titles, question, "question")],
        bool(query_nodes(shown)) and _node_pickers(shown),
        question == "soft" and _soft_controls(shown),
    ]


def _titles(shown: ShownNetwork) -> dict[str, str]:
    return {str(i): name for i, name in enumerate(shown.names)}


def _node_pickers(shown: ShownNetwork) -> Node:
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


def _soft_controls(shown: ShownNetwork) -> Node:
    i, typed = soft_node(shown), soft_cells(shown)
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


def act(session: Session, shown: ShownNetwork, action: Action) -> bool:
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


def _type(session: Session, shown: ShownNetwork, i: int, v: int, text: str) -> None:
    """Fill a cell of the soft evidence. One that has gone meanwhile changes nothing."""
    typed = soft_cells(shown)
    if i == soft_node(shown) and v < len(typed):
        session.change(NetworkSettings, soft_node=i, soft_cells=put(typed, v, text[:LONGEST_CELL]))
