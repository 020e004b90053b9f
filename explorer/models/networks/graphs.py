"""Directed acyclic graphs, as lists of edges."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.table import abbreviated_list

Edge = tuple[str, str]  # parent, child


def all_edges(names: Sequence[str]) -> tuple[Edge, ...]:
    """List the edges of the chain rule, which conditions each feature on those after it."""
    return tuple((parent, child) for child, parent in combinations(names, 2))


def chain_rule_order(names: Iterable[str], edges: Collection[Edge]) -> list[str]:
    """Put every child before its parents, and otherwise keep the order of the names."""
    order: list[str] = []
    waiting = list(names)
    while waiting:
        left = set(waiting)
        parents = {parent for parent, child in edges if child in left}
        ready = [name for name in waiting if name not in parents]
        if not ready:
            raise InputError(
                Message(
                    "The edges among {names} make a cycle. Remove one.",
                    names=abbreviated_list(waiting),
                )
            )
        order.append(ready[0])
        waiting.remove(ready[0])
    return order


def with_ancestors(names: Iterable[str], edges: Collection[Edge]) -> set[str]:
    """Return these nodes and all their ancestors."""
    found = set(names)
    while more := {parent for parent, child in edges if child in found} - found:
        found |= more
    return found


def spanning_tree(names: Sequence[str], weights: Mapping[Edge, float]) -> list[Edge]:
    """List the maximum spanning tree's edges, heaviest first, directed away from names[0].

    Of equal edges, the one that is earlier among the weights is taken.
    """
    import networkx  # which would slow every start

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from(names)
    graph.add_weighted_edges_from((a, b, round(weight, 12)) for (a, b), weight in weights.items())
    chosen = list(networkx.maximum_spanning_edges(graph, algorithm="kruskal", data=False))
    parent = dict(networkx.bfs_predecessors(networkx.Graph(chosen), names[0])) if chosen else {}
    return [(a, b) if parent.get(b) == a else (b, a) for a, b in chosen]
