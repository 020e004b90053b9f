"""A Bayesian network as it is typed: every cell is text, so that a wrong one is not lost."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, product
from string import ascii_uppercase

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.given.grid import Axis, Grid
from explorer.models.given.typed import put, unused, without
from explorer.models.networks import limits
from explorer.models.networks.separation import check_acyclic
from explorer.tables.table import distinct_names

MOST_NODES = 80
MOST_VALUES = 24
MOST_CELLS = 4000  # of one table
MOST_CELLS_IN_ALL = 20_000
SHORT_DECIMAL = 6  # characters, as in 0.0625

Row = tuple[str, ...]
Condition = tuple[int, ...]  # the position of each parent's value


@dataclass(frozen=True)
class TypedNode:
    name: str
    values: tuple[str, ...]
    parents: tuple[int, ...]
    rows: tuple[Row, ...]  # one for each condition, with the last parent changing fastest


@dataclass(frozen=True)
class TypedNetwork:
    nodes: tuple[TypedNode, ...]
    private: bool = False  # whether it has anything from an uploaded table

    @cached_property
    def names(self) -> list[str]:
        """The nodes' names, made distinct even while one is empty or repeated."""
        return distinct_names(node.name for node in self.nodes)

    @cached_property
    def values(self) -> dict[str, tuple[str, ...]]:
        by_node = (tuple(distinct_names(node.values)) for node in self.nodes)
        return dict(zip(self.names, by_node, strict=True))

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        by_node = ([self.names[j] for j in node.parents] for node in self.nodes)
        return dict(zip(self.names, by_node, strict=True))

    @property
    def cells(self) -> int:
        return sum(len(node.rows) * len(node.values) for node in self.nodes)

    @property
    def has_long_decimals(self) -> bool:
        """Whether some cell is a decimal that would make an unreadable fraction."""
        cells = (cell for node in self.nodes for row in node.rows for cell in row)
        return any("/" not in cell and len(cell) > SHORT_DECIMAL for cell in cells)

    def conditions(self, i: int) -> list[Condition]:
        return list(product(*(range(len(self.nodes[j].values)) for j in self.nodes[i].parents)))

    def given_values(self, i: int) -> list[tuple[str, ...]]:
        """List the parents' values for each of a node's rows."""
        return list(product(*(self.values[parent] for parent in self.parents[self.names[i]])))

    def checked(self) -> "TypedNetwork":
        """Return the network, or raise InputError if its structure exceeds a size limit."""
        limits.check_nodes(len(self.nodes), MOST_NODES)
        total = 0
        for name, node in zip(self.names, self.nodes, strict=True):
            if len(node.values) > MOST_VALUES:
                raise InputError(
                    Message(
                        "“{name}” has over {most} values, which is too many for a node. "
                        "Merge some, or leave it out.",
                        name=name,
                        most=MOST_VALUES,
                    )
                )
            cells = len(node.values) * math.prod(len(self.nodes[j].values) for j in node.parents)
            limits.check_table(name, cells, MOST_CELLS)
            total += cells
        limits.check_cells_in_all(total, MOST_CELLS_IN_ALL)
        return self

    @property
    def is_well_formed(self) -> bool:
        """Whether it is acyclic and consistent. A stored one may have been edited by hand."""
        positions = set(range(len(self.nodes)))
        if any(len(positions & set(node.parents)) < len(node.parents) for node in self.nodes):
            return False
        try:
            check_acyclic(self.checked().parents)
        except InputError:
            return False
        return all(
            [len(row) for row in node.rows] == [len(node.values)] * len(self.conditions(i))
            for i, node in enumerate(self.nodes)
        )

    def with_node(self, i: int, node: TypedNode) -> "TypedNetwork":
        return replace(self, nodes=put(self.nodes, i, node))

    def with_cell(self, i: int, row: int, v: int, text: str) -> "TypedNetwork":
        node = self.nodes[i]
        return self.with_node(
            i, replace(node, rows=put(node.rows, row, put(node.rows[row], v, text)))
        )

    def with_value_named(self, i: int, v: int, name: str) -> "TypedNetwork":
        node = self.nodes[i]
        return self.with_node(i, replace(node, values=put(node.values, v, name)))

    def with_earlier_table(self, i: int, earlier: Sequence["TypedNetwork"]) -> "TypedNetwork":
        """Give a node the table that it last had under the same parents, if it ever had one."""

        def family(network: TypedNetwork) -> dict[int, int]:
            return {j: len(network.nodes[j].values) for j in (i, *network.nodes[i].parents)}

        for network in reversed(earlier):
            if i < len(network.nodes) and family(network) == family(self):
                old = network.nodes[i]
                return self.with_node(i, replace(self.nodes[i], parents=old.parents, rows=old.rows))
        return self

    def with_new_node(self, values: tuple[str, ...]) -> "TypedNetwork":
        name = unused(chain(ascii_uppercase, (f"X{j}" for j in count(1))), self.names)
        node = TypedNode(name, values, (), (("",) * len(values),))
        return replace(self, nodes=(*self.nodes, node)).checked()

    def without_node(self, i: int) -> "TypedNetwork":
        network = self
        for child in self._children(i):
            network = network.without_edge(i, child)
        nodes = tuple(
            replace(node, parents=tuple(j - (j > i) for j in node.parents))
            for node in without(network.nodes, i)
        )
        return replace(self, nodes=nodes)

    def with_edge(self, parent: int, child: int) -> "TypedNetwork":
        """Add an edge. The child's rows are repeated, so that no probability changes yet."""
        node = self.nodes[child]
        if parent in node.parents:
            return self
        linked = self.with_node(child, replace(node, parents=(*node.parents, parent)))
        check_acyclic(linked.parents)
        return linked.checked()._with_rows(child, self, lambda condition: condition[:-1])

    def without_edge(self, parent: int, child: int) -> "TypedNetwork":
        """Remove an edge, and keep the child's rows for that parent's first value."""
        node = self.nodes[child]
        if parent not in node.parents:
            return self
        k = node.parents.index(parent)
        unlinked = self.with_node(child, replace(node, parents=without(node.parents, k)))
        return unlinked._with_rows(
            child, self, lambda condition: (*condition[:k], 0, *condition[k:])
        )

    def with_new_value(self, i: int) -> "TypedNetwork":
        node = self.nodes[i]
        values = (*node.values, unused(map(str, count(len(node.values) + 1)), node.values))
        grown = replace(node, values=values, rows=tuple((*row, "") for row in node.rows))
        return self._with_values(i, grown, range(len(values)))

    def without_value(self, i: int, v: int) -> "TypedNetwork":
        node = self.nodes[i]
        rows = tuple(without(row, v) for row in node.rows)
        shrunk = replace(node, values=without(node.values, v), rows=rows)
        return self._with_values(i, shrunk, without(tuple(range(len(node.values))), v))

    def _with_values(self, i: int, node: TypedNode, was: Sequence[int]) -> "TypedNetwork":
        """Change a node's values, and its children's rows. `was` has each value's old position."""
        network = self.with_node(i, node).checked()
        for child in self._children(i):
            k = self.nodes[child].parents.index(i)

            def earlier(condition: Condition, k: int = k) -> Condition:
                return put(condition, k, was[condition[k]])

            network = network._with_rows(child, self, earlier)
        return network

    def _with_rows(
        self, i: int, old: "TypedNetwork", earlier: Callable[[Condition], Condition]
    ) -> "TypedNetwork":
        """Rebuild a node's rows from `old`. `earlier` maps each condition to its old one."""
        typed = dict(zip(old.conditions(i), old.nodes[i].rows, strict=True))
        empty = ("",) * len(self.nodes[i].values)
        rows = tuple(typed.get(earlier(condition), empty) for condition in self.conditions(i))
        return self.with_node(i, replace(self.nodes[i], rows=rows))

    def _children(self, i: int) -> list[int]:
        return [child for child, node in enumerate(self.nodes) if i in node.parents]


def table_grid(i: int) -> Grid[TypedNetwork]:
    """Describe a node's table: a row for each choice of its parents, a column for each value."""
    rows = Axis[TypedNetwork](lambda network: list(map(", ".join, network.given_values(i))))
    values = Axis[TypedNetwork](
        lambda network: network.nodes[i].values,
        lambda network, v, name: network.with_value_named(i, v, name),
        lambda network: network.with_new_value(i),
        MOST_VALUES,
    )
    return Grid(rows, values, lambda network, row, v, text: network.with_cell(i, row, v, text))
