"""Choose an order of elimination, and count what an order costs, from the tables' sizes alone."""

import heapq
import math
from collections.abc import Iterable, Mapping
from itertools import combinations

Scope = Mapping[str, int]  # a potential's variables, and how many values each has

FEW_CELLS = 2000  # for each variable, below which a second search takes longer than it saves


class _Graph:
    """Variables, each joined to itself and to those that share a potential with it."""

    def __init__(self, scopes: Iterable[Scope]) -> None:
        self.sizes: dict[str, int] = {}
        self.joined: dict[str, set[str]] = {}
        for scope in scopes:
            self.sizes.update(scope)
            for name in scope:
                self.joined.setdefault(name, set()).update(scope)

    def cells(self, name: str) -> int:
        """Count the cells of the product that eliminating a variable would make."""
        return math.prod(map(self.sizes.__getitem__, self.joined[name]))

    def fill(self, name: str) -> int:
        """Count the edges that eliminating a variable would add."""
        clique, joined = self.joined[name], self.joined
        return sum([len(clique - joined[other]) for other in clique]) // 2

    def eliminate(self, name: str) -> set[str]:
        """Remove a variable, join its neighbours to one another, and return them."""
        neighbours = self.joined.pop(name)
        neighbours.remove(name)
        for other in neighbours:
            self.joined[other] |= neighbours
            self.joined[other].remove(name)
        return neighbours

    def beside_fill(self, name: str) -> set[str]:
        """Find the variables that are joined to both ends of an edge that `name` would add."""
        joined = self.joined
        added = ((a, b) for a, b in combinations(joined[name], 2) if a not in joined[b])
        return set().union(*(joined[a] & joined[b] for a, b in added))


def cheap_order(scopes: Iterable[Scope], hidden: Iterable[str]) -> list[str]:
    """Return the variables in an order that keeps the products small."""
    return list(cheap_plan(scopes, hidden))


def cheap_plan(scopes: Iterable[Scope], hidden: Iterable[str]) -> dict[str, int]:
    """Order the variables, each with its product's cells, by the better of two heuristics."""
    scopes, hidden = list(scopes), list(hidden)
    min_weight = _greedy(_Graph(scopes), hidden, by_fill=False)
    if sum(min_weight.values()) <= FEW_CELLS * len(hidden):
        return min_weight
    min_fill = _greedy(_Graph(scopes), hidden, by_fill=True)
    return min(min_weight, min_fill, key=lambda plan: sum(plan.values()))


def _greedy(graph: _Graph, hidden: list[str], by_fill: bool) -> dict[str, int]:
    """Always take the variable with the least fill, if asked, and then the smallest product.

    On a tie the first is taken.
    """
    positions = {name: i for i, name in enumerate(hidden)}

    def score(name: str) -> tuple[int, int, int]:
        return graph.fill(name) if by_fill else 0, graph.cells(name), positions[name]

    waiting = {name: score(name) for name in hidden}
    queue = sorted(waiting.values())
    plan = {}
    while waiting:
        best = heapq.heappop(queue)
        fill, cells, position = best
        name = hidden[position]
        if waiting.get(name) != best:  # it has been scored again since
            continue
        del waiting[name]
        plan[name] = cells
        changed = graph.beside_fill(name) if fill else set()
        for other in changed | graph.eliminate(name):
            if other in waiting:
                waiting[other] = score(other)
                heapq.heappush(queue, waiting[other])
    return plan


def costs(scopes: Iterable[Scope], order: Iterable[str]) -> list[int]:
    """Count the cells of each step's product, without computing it."""
    graph, cells = _Graph(scopes), []
    for name in order:
        cells.append(graph.cells(name))
        graph.eliminate(name)
    return cells


def next_costs(scopes: Iterable[Scope], names: Iterable[str]) -> dict[str, int]:
    """Count the cells of each variable's product, if it were eliminated next."""
    graph = _Graph(scopes)
    return {name: graph.cells(name) for name in names}
