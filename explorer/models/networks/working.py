"""One query by variable elimination, as far as a student has taken it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product as combinations_of

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.elimination import Elimination, eliminations, traced_back
from explorer.models.algebra.ordering import cheap_order, costs, next_costs
from explorer.models.algebra.potential import Potential, multiplied
from explorer.models.networks import limits
from explorer.models.networks.bayesian import BayesianNetwork, Evidence
from explorer.models.networks.soft_evidence import SoftEvidence

PASSES = 4  # each step is worked again at every click, and is written out too
MOST_COMBINATIONS = 600  # of the values of the nodes that are asked for, each of which is a line


@dataclass(frozen=True)
class Query:
    """What is asked. With no nodes, that is p(evidence), or else its most probable explanation."""

    nodes: tuple[str, ...]
    evidence: Evidence
    maximise: bool = False
    soft: SoftEvidence | None = None

    @property
    def kept(self) -> tuple[str, ...]:
        """The nodes that are not summed out."""
        return tuple(dict.fromkeys((*self.nodes, self.soft.node))) if self.soft else self.nodes


@dataclass(frozen=True, eq=False)
class Working:
    network: BayesianNetwork
    query: Query
    factors: dict[str, Potential]  # at the evidence, of the nodes that matter
    steps: tuple[Elimination, ...]

    @staticmethod
    def of(network: BayesianNetwork, query: Query, order: Sequence[str]) -> "Working":
        """Eliminate the nodes in `order`, skipping any that are observed or irrelevant."""
        kept, evidence = query.kept, query.evidence
        limits.check_answer(network.combinations(kept), MOST_COMBINATIONS)
        # A table sums to 1, but its maximum depends on the parents, so there every node matters.
        needed = network.needed_for(network.values if query.maximise else [*kept, *evidence])
        hidden = [name for name in needed if name not in kept and name not in evidence]
        taken = [name for name in dict.fromkeys(order) if name in hidden]
        cells = sum(costs(network.scopes(needed, evidence), taken))
        if cells * limits.BYTES_PER_CELL > limits.PAGE_MEMORY * 10**6:
            raise InputError(
                Message(
                    "This order would make tables of over {most:,} MB. Choose another.",
                    most=limits.PAGE_MEMORY,
                )
            )
        factors = network.factors(needed, evidence, taken, PASSES, kept)
        steps = tuple(eliminations(factors, taken, query.maximise))
        return Working(network, query, dict(zip(needed, factors, strict=True)), steps)

    def completed(self) -> "Working":
        """Work to the end: in the order so far, and then in a cheap one."""
        return Working.of(self.network, self.query, self.completed_order)

    @property
    def evidence(self) -> Evidence:
        return self.query.evidence

    @property
    def dropped(self) -> list[str]:
        """The nodes that are irrelevant to the query, since they sum out to 1."""
        return [name for name in self.network.values if name not in self.factors]

    @property
    def hidden(self) -> list[str]:
        known = {*self.query.kept, *self.evidence}
        return [name for name in self.factors if name not in known]

    @property
    def order(self) -> list[str]:
        return [step.variable for step in self.steps]

    @property
    def left(self) -> tuple[Potential, ...]:
        return self.steps[-1].left if self.steps else tuple(self.factors.values())

    @cached_property
    def choices(self) -> dict[str, int]:
        """The nodes still to eliminate, each with the cells of its product if it were next."""
        done = set(self.order)
        waiting = [name for name in self.hidden if name not in done]
        return next_costs([table.sizes for table in self.left], waiting)

    @property
    def completed_order(self) -> list[str]:
        return self.order + cheap_order([table.sizes for table in self.left], self.choices)

    @property
    def cheap_order(self) -> list[str]:
        return self.network.cheap_order(list(self.factors), self.evidence, kept=self.query.kept)

    def costs(self, order: Sequence[str]) -> list[int]:
        return costs([table.sizes for table in self.factors.values()], order)

    @property
    def joint(self) -> Potential | None:
        """p(the kept nodes, evidence), or the maximum, once nothing is left to eliminate."""
        if self.choices:
            return None
        kept = self.query.kept
        return Potential(kept, multiplied(self.left).along(kept))

    @cached_property
    def explanation(self) -> dict[str, int]:
        """The values that gave the maximum, once every node is maxed out."""
        return traced_back(self.steps)

    def candidates(self, step: Elimination) -> Potential:
        """Return what a step's node chose among, at the values of those maxed out after it."""
        later = {name: v for name, v in self.explanation.items() if name != step.variable}
        return step.product.given(later)

    @property
    def is_tied(self) -> bool:
        """Whether another explanation is as probable."""
        for candidates in map(self.candidates, self.steps):
            gaps = candidates.cells.max() - candidates.cells
            if np.count_nonzero(gaps <= (0 if candidates.is_exact else 1e-12)) > 1:
                return True
        return False

    @property
    def posterior_of_best(self) -> Potential:
        """p(the explanation | evidence)."""
        return multiplied(self.left) / self.evidence_probability

    @cached_property
    def evidence_probability(self) -> Potential:
        return self.network.joint([], self.evidence)


@dataclass(frozen=True, eq=False)
class Sum:
    """One cell of a step's result is a sum of products of cells."""

    positions: dict[str, int]
    products: list[list[Potential]]
    result: Potential


def places(table: Potential) -> Iterator[dict[str, int]]:
    """Yield the positions of each cell, with the last variable changing fastest."""
    for place in combinations_of(*map(range, table.cells.shape)):
        yield dict(zip(table.variables, place, strict=True))


def sums(used: Sequence[Potential], result: Potential, over: str | None) -> Iterator[Sum]:
    """Spell out each cell of a result. With no node to sum over, each is one product."""
    summed: list[dict[str, int]] = [{}]
    if over:
        summed = [{over: v} for v in range(used[0].sizes[over])]
    for positions in places(result):
        products = [[table.given(positions | more) for table in used] for more in summed]
        yield Sum(positions, products, result.given(positions))
