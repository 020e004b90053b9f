"""The query that the settings of the Networks page make, and its working."""

from explorer.errors import InputError
from explorer.lesson.shown_network import ShownNetwork
from explorer.locales import Message
from explorer.models.core.probability import Distribution, about
from explorer.models.networks.soft_evidence import SoftEvidence
from explorer.models.networks.working import Query, Working


def query_nodes(shown: ShownNetwork) -> list[str]:
    """List the nodes whose joint distribution is asked for. Two of the questions have none."""
    if shown.settings.question in ("evidence", "explanation"):
        return []
    return list(dict.fromkeys(shown.named((shown.node, *shown.settings.joined))))


def soft_node(shown: ShownNetwork) -> int:
    """Return the chosen node, or by default the last that is not the query node."""
    chosen, count = shown.settings.soft_node, len(shown.names)
    if chosen is not None and chosen < count:
        return chosen
    return max(set(range(count)) - {shown.node}, default=0)


def soft_cells(shown: ShownNetwork) -> tuple[str, ...]:
    i = soft_node(shown)
    count = len(shown.typed.nodes[i].values)
    typed = shown.settings.soft_cells if i == shown.settings.soft_node else ()
    return (*typed, *[""] * count)[:count]


def soft_names(shown: ShownNetwork) -> list[str]:
    return [shown.names[soft_node(shown)]] if shown.settings.question == "soft" else []


def obstacle(shown: ShownNetwork) -> Message | None:
    """Say what must be filled in before the question has an answer."""
    for name in (*query_nodes(shown), *soft_names(shown)):
        if name not in shown.reading.network.values:
            return Message(
                "“{name}” cannot be worked out until its table and its ancestors' are finished. "
                "Fill them in under Build.",
                name=name,
            )
    for name in soft_names(shown):
        if fault := Distribution.read(soft_cells(shown)).obstacle:
            return about(f"q({name})", fault)
    if not shown.reading.network.values:
        return Message("No table is finished yet. Fill them in under Build.")
    return None


def query(shown: ShownNetwork) -> Query:
    """Return what is to be worked out. Raise InputError if there is an obstacle."""
    if message := obstacle(shown):
        raise InputError(message)
    nodes, soft = query_nodes(shown), None
    for name in soft_names(shown):
        ratios = Distribution.read(soft_cells(shown)).known
        soft = SoftEvidence(name, tuple(ratio.value for ratio in ratios))
    ignored = {*nodes, *soft_names(shown)}
    evidence = {name: v for name, v in shown.evidence.items() if name not in ignored}
    return Query(tuple(nodes), evidence, shown.settings.question == "explanation", soft)


def worked(shown: ShownNetwork, order: list[str] | None = None) -> Working:
    """Eliminate variables for the question. Raise InputError if it cannot be answered yet."""
    order = shown.named(shown.settings.order) if order is None else order
    return Working.of(shown.reading.network, query(shown), order)
