"""The steps of variable elimination, as blocks for the page and for its document."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from htpy import Node, b, div, p, span, table, td, th, tr

from explorer.figures import numbers
from explorer.figures.document import Formulas, Group, Subheading
from explorer.locales import _
from explorer.models.algebra.potential import Potential
from explorer.models.networks.bayesian import impossible
from explorer.models.networks.working import Working, sums
from explorer.tables.table import abbreviated_list

LISTED = 32  # cells of one step's table
Line = tuple[str, str, str]  # a cell's name, its sum, and its value


@dataclass(frozen=True, eq=False)
class _Writer:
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
        return (
            name if seen is None else numbers.equals(name, self.working.network.values[name][seen])
        )

    def members(self, positions: dict[str, int]) -> str:
        values = self.working.network.values
        return ", ".join(numbers.equals(name, values[name][v]) for name, v in positions.items())

    def table_of(self, name: str, observed: bool = True) -> str:
        child, *parents = map(
            self.member if observed else str, [name, *self.working.network.parents[name]]
        )
        return f"p({child} | {', '.join(parents)})" if parents else f"p({child})"

    def name_of(self, potential: Potential) -> str:
        for name, factor in self.working.factors.items():
            if factor is potential:
                return self.table_of(name)
        [n] = [n for n, step in enumerate(self.working.steps, 1) if step.result is potential]
        return _factor(n, ", ".join(potential.variables))

    def product(self, potentials: Sequence[Potential]) -> str:
        return " · ".join(map(self.name_of, potentials))

    def sum_of_products(self, products: list[list[Potential]]) -> str:
        return " + ".join(" × ".join(self.number(cell) for cell in cells) for cells in products)


def _factor(n: int, arguments: str) -> str:
    return f"f{numbers.subscript(n)}" + (f"({arguments})" if arguments else "")


def steps(working: Working, in_fractions: bool) -> list[Group]:
    """Write the joint distribution, each elimination so far, and the answer once it is reached."""
    writer = _Writer(working, in_fractions)
    blocks = [_joint(writer), *(_step(writer, n) for n in range(1, len(working.steps) + 1))]
    if joint := working.joint:
        blocks += [_last_product(writer, joint), _posterior(writer, joint)]
    return blocks


def question(working: Working, value: str | None = None) -> str:
    seen = _Writer(working, False).members(dict(working.evidence))
    asked = working.node if value is None else numbers.equals(working.node, value)
    return f"p({asked} | {seen})" if seen else f"p({asked})"


def _joint(writer: _Writer) -> Group:
    working = writer.working
    formula = " · ".join(writer.table_of(name, observed=False) for name in working.network.values)
    note = _(
        "These are not ancestors of the query or the evidence, so their tables sum to 1 "
        "and drop out: {names}.",
        names=abbreviated_list(working.dropped),
    )
    return _box(_("The joint distribution"), formula, note=note if working.dropped else "")


def _step(writer: _Writer, n: int) -> Group:
    step = writer.working.steps[n - 1]
    lines = [
        (
            _factor(n, writer.members(cell.positions)),
            writer.sum_of_products(cell.products),
            writer.result(cell.result),
        )
        for cell in islice(sums(step.used, step.result, step.variable), LISTED)
    ]
    more = step.result.cells.size - len(lines)
    return _box(
        _("{number}. Sum out {name}", number=n, name=step.variable),
        f"{writer.name_of(step.result)} = Σ[{step.variable}] {writer.product(step.used)}",
        lines,
        _("{count:,} more cells are worked in the same way.", count=more) if more else "",
    )


def _last_product(writer: _Writer, joint: Potential) -> Group:
    working = writer.working
    more = ", …" if working.evidence else ""
    lines = [
        (
            f"p({writer.members(cell.positions)}{more})",
            writer.sum_of_products(cell.products),
            writer.result(cell.result),
        )
        for cell in sums(working.left, joint, None)
    ]
    members = ", ".join(map(writer.member, [working.node, *working.evidence]))
    return _box(
        _("Multiply the remaining factors"), f"p({members}) = {writer.product(working.left)}", lines
    )


def _posterior(writer: _Writer, joint: Potential) -> Group:
    working, posterior = writer.working, joint.normalised()
    title, network = _("Normalise: divide by the sum"), working.network
    if not posterior:
        return _box(title, "", note=_(impossible(network.written(working.evidence))))
    total, lines = writer.number(joint.total()), []
    for v, value in enumerate(network.values[working.node]):
        place = {working.node: v}
        division = numbers.division(writer.number(joint.given(place)), total)
        lines.append((question(working, value), division, _answer(posterior.given(place))))
    seen = writer.members(dict(working.evidence))
    return _box(title, f"p({seen}) {writer.result(joint.total())}" if seen else "", lines)


def _answer(cell: Potential) -> str:
    value = cell.cells.item()
    if not cell.is_exact:
        return f"≈ {numbers.from_log(value)}"
    return numbers.result(value, limit=10 * numbers.LONG)


def _box(title: str, formula: str, lines: Sequence[Line] = (), note: str = "") -> Group:
    """Frame one step. Its formula wraps only between terms."""
    terms = [[" · " * bool(j), span(".whole")[term]] for j, term in enumerate(formula.split(" · "))]
    rows = [
        tr[th(scope="row")[name], td[span(".sum")[f"= {worked} "], b[result]]]
        for name, worked, result in lines
    ]
    content: list[Node] = [
        Subheading(title),
        p(".terms")[terms],
        bool(rows) and Formulas(rows, table(".sums")),
        p(".note")[note],
    ]
    return Group(div(".working.block"), content)


def cost(working: Working) -> str:
    """Compare the order taken with the cheap one, by the cells that their products have."""
    taken, cheap = (sum(working.costs(order)) for order in (working.order, working.cheap_order))
    told = _("Summing out in this order means working out {cells:,} table cells.", cells=taken)
    if cheap < taken:
        better = _(
            "The order {order} needs only {cells:,}.",
            order=", ".join(working.cheap_order),
            cells=cheap,
        )
        return f"{told} {better}"
    return told
