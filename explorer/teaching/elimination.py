"""Make an exercise of variable elimination, with a step for each cell of its working."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.potential import Potential
from explorer.models.core.mistakes import Mistake
from explorer.models.core.notation import assignment, conditional, equals, factor_name
from explorer.models.core.steps import WorkedStep, always, posterior_of
from explorer.models.networks.reading import NetworkReading
from explorer.models.networks.soft_evidence import SoftEvidence
from explorer.models.networks.working import Working, places, sums
from explorer.teaching.exercise import Card, Exercise, check_length, check_sizes, rows_of
from explorer.teaching.formulas import Operand, Products, given, sum_of_products

MOST_ROWS = 120  # in all the tables that a question prints
FEWER = Message("Ask about a smaller part of the network, or observe more of its nodes.")


def from_working(reading: NetworkReading, working: Working) -> Exercise:
    """Make the exercise of a query that has been worked to the end."""
    joint, network = working.joint, working.network
    assert joint
    check_length(sum(step.result.cells.size for step in working.steps) + joint.cells.size, FEWER)
    _check(reading, working, joint)
    writer = _Writer(reading, working)
    steps = writer.steps()
    check_length(len(steps), FEWER)
    exercise = Exercise(
        writer.task,
        steps,
        cards=[_card(reading, name) for name in working.factors],
        conventions=list(writer.conventions()),
        parents={name: network.parents[name] for name in working.factors},
        observed=list(working.evidence),
    )
    check_sizes(exercise, FEWER)
    return exercise


def _check(reading: NetworkReading, working: Working, joint: Potential) -> None:
    query = working.query
    if not (query.nodes or query.maximise or query.evidence):
        raise InputError(Message("Nothing is observed. On the network's page, click a value."))
    if sum(len(reading.rows[name]) for name in working.factors) > MOST_ROWS:
        too_long = Message(
            "Its tables have over {most} rows, which is too many for a question. {fix}",
            most=MOST_ROWS,
            fix=FEWER,
        )
        raise InputError(too_long)
    is_conditional = query.nodes or query.maximise
    is_impossible = query.soft and query.soft.impossible_value(joint) is not None
    if is_conditional and (joint.is_zero or is_impossible):
        raise InputError(Message("This evidence is impossible. Change it on the network's page."))


def _card(reading: NetworkReading, name: str) -> Card:
    typed = reading.typed
    parents = typed.parents[name]
    conditions = [", ".join(values) for values in typed.given_values(typed.names.index(name))]
    rows = rows_of(conditions, [row.known for row in reading.rows[name]])
    return Card(conditional(name, ", ".join(parents)), typed.values[name], rows)


@dataclass(frozen=True, eq=False)
class _Writer:
    """Works the elimination again, on tables that hold operands in place of numbers."""

    reading: NetworkReading
    working: Working

    @property
    def task(self) -> Message:
        query, seen = self.working.query, self._members(self.working.evidence)
        if query.maximise:
            return Message(
                "Find the most probable values x* of the unobserved nodes, which maximise {asked}.",
                asked=conditional("x", seen),
            )
        asked = conditional(", ".join(query.nodes), seen, "p′" if query.soft else "p")
        return Message(
            "Find {asked} by variable elimination.", asked=asked if query.nodes else f"p({seen})"
        )

    def conventions(self) -> Iterator[Message]:
        working, soft = self.working, self.working.query.soft
        if working.evidence:
            yield Message("e stands for the evidence.")
        if soft:
            values = working.network.values[soft.node]
            shares = (given(share).written for share in soft.shares)
            listed = zip(values, shares, strict=True)
            yield Message(
                "Use Jeffrey's rule, with the soft evidence {shares}.",
                shares=", ".join(f"q({equals(soft.node, value)}) = {q}" for value, q in listed),
            )
        if working.steps:
            numbered = enumerate(working.order, 1)
            order = ", ".join(f"{name} ({factor_name(n, '')})" for n, name in numbered)
            yield Message(
                "Eliminate the nodes in this order, each leaving the factor in brackets: {order}.",
                order=order,
            )
        if working.dropped:
            yield Message("Nodes that make no difference are not shown.")

    def steps(self) -> list[WorkedStep]:
        query, joint = self.working.query, self.working.joint
        assert joint
        steps = [step for n in range(len(self.working.steps)) for step in self._eliminating(n)]
        left = [self._operands[table] for table in self.working.left]
        hint = Message("Multiply the factors that are left.")
        for cell in sums(left, joint, None):
            products = _operands_of(cell.products)
            own = [self._own_cell(name, cell.positions) for name in query.nodes]
            mistaken: dict[Mistake, Products] = {"no prior": _without(products, own)}
            steps.append(sum_of_products(self._joint(cell.positions), hint, products, mistaken))
        if len(left) == 1 and self.working.steps:  # then the last factor is the joint itself
            count = joint.cells.size
            if self.working.left[0].variables == joint.variables:
                last = zip(steps[-2 * count : -count], steps[-count:], strict=True)
                steps[-2 * count :] = [replace(step, name=copy.name) for step, copy in last]
        if query.maximise:
            return [*steps, *self._explanation()]
        if query.soft:
            return [*steps, *self._revised(query.soft, joint)]
        return [*steps, *self._posteriors(joint)] if query.nodes and query.evidence else steps

    def _members(self, positions: Mapping[str, int]) -> str:
        return assignment(self.working.network.values, positions)

    def _joint(self, positions: Mapping[str, int]) -> str:
        members = "x*" if self.working.query.maximise else self._members(positions)
        return f"p({', '.join(filter(None, [members, self._evidence]))})"

    @property
    def _evidence(self) -> str:
        return "e" if self.working.evidence else ""

    @cached_property
    def _operands(self) -> dict[Potential, Potential]:
        """Give each table of the working a twin, with a typed number or a step in each cell."""
        twins = {}
        for name, factor in self.working.factors.items():
            table = self.working.network.tables[name]
            # A copy for each cell, so that equal numbers can be told apart.
            typed = [replace(ratio) for row in self.reading.rows[name] for ratio in row.known]
            cells = np.array(typed, object).reshape(table.cells.shape)
            twins[factor] = Potential(table.variables, cells).given(self.working.evidence)
        for n, step in enumerate(self.working.steps, 1):
            names = [factor_name(n, self._members(place)) for place in places(step.result)]
            cells = np.array(names, object).reshape(step.result.cells.shape)
            twins[step.result] = Potential(step.result.variables, cells)
        return twins

    def _own_cell(self, node: str, positions: Mapping[str, int]) -> Operand | None:
        """Find the entry of a node's own table, if the positions settle it."""
        cell = self._operands[self.working.factors[node]].given(positions)
        return None if cell.variables else cell.cells.item()

    def _eliminating(self, n: int) -> Iterator[WorkedStep]:
        step, maximise = self.working.steps[n], self.working.query.maximise
        used = [self._operands[table] for table in step.used]
        hint = Message(
            "For each value of {node}, multiply the factors that mention it. Then add.",
            node=step.variable,
        )
        if maximise:
            hint = Message(
                "For each value of {node}, multiply the factors that mention it. Take the largest.",
                node=step.variable,
            )
        for cell in sums(used, self._operands[step.result], step.variable):
            products = _operands_of(cell.products)
            positions = ({**cell.positions, step.variable: v} for v in range(len(products)))
            own = [self._own_cell(step.variable, place) for place in positions]
            mistaken: dict[Mistake, Products] = {}
            if not maximise:
                mistaken = {"not summed": products[:1], "no weights": _without(products, own)}
            name = cell.result.cells.item()
            yield sum_of_products(name, hint, products, mistaken, max if maximise else sum)

    def _posteriors(self, joint: Potential) -> Iterator[WorkedStep]:
        cells = list(places(joint))
        products = [self._joint(place) for place in cells]
        unconditional = self.working.network.joint(list(joint.variables), {})
        hint = Message("Divide this joint probability by the sum of them all.")
        for place in cells[:1] if len(cells) == 2 else cells:  # the second is only 1 − the first
            name = conditional(self._members(place), "e")
            step = posterior_of(name, hint, self._joint(place), products)
            ignoring = always(unconditional.given(place).numbers.item())
            yield replace(step, mistakes={**step.mistakes, "no evidence": ignoring})

    def _revised(self, soft: SoftEvidence, joint: Potential) -> Iterator[WorkedStep]:
        """Yield the steps of Jeffrey's rule: condition on each value of the node, and average."""
        nodes, cells = self.working.query.nodes, list(places(joint))
        terms: dict[str, list[list[Operand]]] = {}
        hint = Message("Divide by the sum of the joint probabilities that have this condition.")
        for place in cells:
            asked, v = self._members({name: place[name] for name in nodes}), place[soft.node]
            name = conditional(asked, self._members({soft.node: v}), also_given=self._evidence)
            terms.setdefault(asked, [])
            if soft.shares[v]:
                terms[asked].append([name, given(soft.shares[v])])
                alike = [self._joint(other) for other in cells if other[soft.node] == v]
                yield posterior_of(name, hint, self._joint(place), alike)
        possible = [share for share in soft.shares if share]
        likeliest = possible.index(max(possible))
        hint = Message("Weight each conditional probability by q of its condition, and add.")
        for asked, found in terms.items():
            products = found or [[given(0)]]
            mistaken: dict[Mistake, Products] = {"no weights": [term[:1] for term in products]}
            if soft.node not in nodes:
                mistaken["hard evidence"] = [products[likeliest][:1]]
            yield sum_of_products(
                conditional(asked, self._evidence, "p′"), hint, products, mistaken
            )

    def _explanation(self) -> Iterator[WorkedStep]:
        """Yield a choice of each node's best value, unless several explanations tie."""
        if self.working.is_tied:
            return
        hint = Message("Go back through the steps, and take the value that gave each maximum.")
        for name, v in self.working.explanation.items():
            choices = self.working.network.values[name]
            yield WorkedStep(f"x*({name})", hint, always(Fraction(v)), choices=choices)


def _operands_of(products: Sequence[Sequence[Potential]]) -> list[list[Operand]]:
    return [[cell.cells.item() for cell in product] for product in products]


def _without(products: Products, omitted: Sequence[Operand | None]) -> Products:
    """Leave some entries of the tables out of the products."""
    return [[x for x in product if not any(x is gone for gone in omitted)] for product in products]
