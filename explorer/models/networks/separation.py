"""Cycles and d-separation: which paths between two nodes are open."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Literal

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.networks.graphs import Edge, with_ancestors

if TYPE_CHECKING:
    import networkx as nx

Parents = Mapping[str, Sequence[str]]  # of every node
LISTED_PATHS = 8


class CycleError(InputError):
    def __init__(self, cycle: list[Edge]) -> None:
        path = " → ".join([cycle[0][0], *(child for _, child in cycle)])
        super().__init__(
            Message(
                "{path} would be a cycle, and a Bayesian network has none. "
                "Remove one of its edges.",
                path=path,
            )
        )
        self.cycle = cycle


@dataclass(frozen=True)
class Junction:
    """A node inside a path either passes dependence on or blocks it."""

    node: str
    shape: Literal["chain", "fork", "collider"]
    blocks: bool
    opened_by: str | None = None  # of an open collider: itself, or an observed descendant


@dataclass(frozen=True)
class Path:
    nodes: tuple[str, ...]
    edges: tuple[Edge, ...]  # each as it points in the graph
    junctions: tuple[Junction, ...]

    @property
    def blockers(self) -> list[Junction]:
        return [junction for junction in self.junctions if junction.blocks]

    @property
    def written(self) -> str:
        """The nodes with the arrows between them, as in A → C ← B."""
        later = zip(self.nodes[1:], self.edges, strict=True)
        arrows = (f" {'→' if child == node else '←'} {node}" for node, (_parent, child) in later)
        return self.nodes[0] + "".join(arrows)


@dataclass(frozen=True)
class Separation:
    independent: bool
    paths: tuple[Path, ...]  # the open ones first
    has_more: bool


def digraph(parents: Parents) -> "nx.DiGraph[str]":
    import networkx as nx

    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(parents)
    graph.add_edges_from((parent, child) for child in parents for parent in parents[child])
    return graph


def check_acyclic(parents: Parents) -> None:
    import networkx as nx

    graph = digraph(parents)
    if not nx.is_directed_acyclic_graph(graph):
        raise CycleError([(edge[0], edge[1]) for edge in nx.find_cycle(graph)])


def are_separated(parents: Parents, a: str, b: str, given: Collection[str]) -> bool:
    import networkx as nx

    return bool(nx.is_d_separator(digraph(parents), {a}, {b}, set(given)))


def separation(parents: Parents, a: str, b: str, given: Collection[str]) -> Separation:
    """Test d-separation, and classify the shortest paths. If any path is open, one is listed."""
    import networkx as nx

    graph = digraph(parents)
    skeleton = graph.to_undirected()
    if not nx.has_path(skeleton, a, b):
        return Separation(True, (), False)
    shortest = list(islice(nx.shortest_simple_paths(skeleton, a, b), LISTED_PATHS + 1))
    paths = [_judged(graph, nodes, given) for nodes in shortest]
    independent = are_separated(parents, a, b, given)
    if not independent and all(path.blockers for path in paths):
        paths.append(_judged(graph, _shortest_open(graph, a, b, given), given))
    paths.sort(key=lambda path: bool(path.blockers))
    return Separation(independent, tuple(paths[:LISTED_PATHS]), len(paths) > LISTED_PATHS)


def _judged(graph: "nx.DiGraph[str]", nodes: Sequence[str], given: Collection[str]) -> Path:
    edges = tuple((a, b) if graph.has_edge(a, b) else (b, a) for a, b in pairwise(nodes))
    triples = zip(nodes, nodes[1:], nodes[2:], strict=False)
    return Path(tuple(nodes), edges, tuple(_junction(graph, *triple, given) for triple in triples))


def _junction(
    graph: "nx.DiGraph[str]", before: str, node: str, after: str, given: Collection[str]
) -> Junction:
    import networkx as nx

    arriving = graph.has_edge(before, node) + graph.has_edge(after, node)
    if arriving < 2:
        return Junction(node, "chain" if arriving else "fork", blocks=node in given)
    observed = next((below for below in nx.bfs_tree(graph, node) if below in given), None)
    return Junction(node, "collider", blocks=observed is None, opened_by=observed)


def _shortest_open(graph: "nx.DiGraph[str]", a: str, b: str, given: Collection[str]) -> list[str]:
    """Find the shortest open path, by a search over edges rather than over all the paths."""
    import networkx as nx

    opening = with_ancestors(given, list(graph.edges))
    skeleton = graph.to_undirected()
    steps: nx.DiGraph[Edge] = nx.DiGraph()
    start, end = ("", a), (b, "")
    steps.add_edges_from((start, (a, after)) for after in skeleton[a])
    steps.add_edges_from(((before, b), end) for before in skeleton[b])
    for node in skeleton:
        for before in skeleton[node]:
            for after in skeleton[node]:
                collides = graph.has_edge(before, node) and graph.has_edge(after, node)
                if before != after and (node in opening if collides else node not in given):
                    steps.add_edge((before, node), (node, after))
    return [node for _, node in nx.shortest_path(steps, start, end)[:-1]]
