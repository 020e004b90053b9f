"""How the working of a network is written: its factors, its numbers, and a box for each step."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from htpy import Node, b, div, p, span, table, td, th, tr

from explorer.figures import numbers
from explorer.figures.document import Formulas, Group, Subheading
from explorer.models.algebra.potential import Potential
from explorer.models.core.notation import assignment, conditional, equals, factor_name
from explorer.models.networks.working import Working

Line = tuple[str, str, str]  # a cell's name, its sum, and its value


@dataclass(frozen=True, eq=False)
class Writer:
    working: Working
    in_fractions: bool

    def _written(self, cell: Potential) -> tuple[str, str]:
        """Return a cell's relation, = or ≈, and its text."""
        value = cell.cells.item()
        if cell.is_exact:
            return numbers.intermediate(value, self.in_fractions)
        return "≈", numbers.from_log(value, numbers.working_digits(math.exp(min(value, 0))))

    def number(self, cell: Potential) -> str:
        return self._written(cell)[1]

    def result(self, cell: Potential) -> str:
        return " ".join(self._written(cell))

    def member(self, name: str) -> str:
        seen = self.working.evidence.get(name)
        return name if seen is None else equals(name, self.working.network.values[name][seen])

    def members(self, positions: Mapping[str, int]) -> str:
        return assignment(self.working.network.values, positions)

    @property
    def seen(self) -> str:
        return self.members(self.working.evidence)

    def table_of(self, name: str, observed: bool = True) -> str:
        child, *parents = map(
            self.member if observed else str, [name, *self.working.network.parents[name]]
        )
        return conditional(child, ", ".join(parents))

    def name_of(self, potential: Potential) -> str:
        for name, factor in self.working.factors.items():
            if factor is potential:
                return self.table_of(name)
        [n] = [n for n, step in enumerate(self.working.steps, 1) if step.result is potential]
        return factor_name(n, ", ".join(potential.variables))

    def product(self, potentials: Sequence[Potential]) -> str:
        return " · ".join(map(self.name_of, potentials))

    def sum_of_products(self, products: Sequence[Sequence[Potential]]) -> str:
        return " + ".join(map(self._multiplied, products))

    def max_of_products(self, products: Sequence[Sequence[Potential]]) -> str:
        return f"max({', '.join(map(self._multiplied, products))})"

    def _multiplied(self, cells: Sequence[Potential]) -> str:
        return " × ".join(map(self.number, cells))


def answer(cell: Potential) -> str:
    value = cell.cells.item()
    if not cell.is_exact:
        return f"≈ {numbers.from_log(value)}"
    return numbers.result(value, limit=10 * numbers.LONG)


def box(title: str, formula: str, lines: Sequence[Line] = (), note: str = "") -> Group:
    """Frame one step. Its formula wraps only between terms."""
    terms = [[" · " * bool(j), span(".whole")[term]] for j, term in enumerate(formula.split(" · "))]
    rows = [
        tr[
            th(scope="row")[name],
            td[result != f"= {worked}" and span(".sum")[f"= {worked} "], b[result]],
        ]
        for name, worked, result in lines
    ]
    content: list[Node] = [
        Subheading(title),
        bool(formula) and p(".terms")[terms],
        bool(rows) and Formulas(rows, table(".sums")),
        p(".note")[note],
    ]
    return Group(div(".working.block"), content)
