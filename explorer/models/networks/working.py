"""One query by variable elimination, as far as a student has taken it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product as combinations_of

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.elimination import Elimination, cheap_order, costs, eliminations
from explorer.models.algebra.potential import Potential, multiplied
from explorer.models.networks import limits
from explorer.models.networks.bayesian import BayesianNetwork, Evidence

PASSES = 4  # each step is worked again at every click, and is written out too


@dataclass(frozen=True, eq=False)
class Working:
    network: BayesianNetwork
    node: str
    evidence: Evidence
    factors: dict[str, Potential]  # at the evidence, of the nodes that matter
    steps: tuple[Elimination, ...]

    @staticmethod
    def of(
        network: BayesianNetwork, node: str, evidence: Evidence, order: Sequence[str]
    ) -> "Working":
        """Eliminate the nodes in `order`, skipping any that are observed or irrelevant."""
        needed = network.needed_for([node, *evidence])
        hidden = [name for name in needed if name != node and name not in evidence]
        taken = [name for name in dict.fromkeys(order) if name in hidden]
        if max(costs(network.scopes(needed, evidence), taken), default=0) > limits.MOST_CELLS:
            raise InputError(
                Message(
                    "This order would make a table of over {most:,} cells. Choose another.",
                    most=limits.MOST_CELLS,
                )
            )
        factors = network.factors(needed, evidence, taken, PASSES)
        steps = tuple(eliminations(factors, taken))
        return Working(network, node, evidence, dict(zip(needed, factors, strict=True)), steps)

    @property
    def dropped(self) -> list[str]:
        """The nodes that are irrelevant to the query, since they sum out to 1."""
        return [name for name in self.network.values if name not in self.factors]

    @property
    def hidden(self) -> list[str]:
        return [name for name in self.factors if name != self.node and name not in self.evidence]

    @property
    def order(self) -> list[str]:
        return [step.variable for step in self.steps]

    @property
    def left(self) -> tuple[Potential, ...]:
        return self.steps[-1].left if self.steps else tuple(self.factors.values())

    @property
    def choices(self) -> dict[str, int]:
        """The nodes still to sum out, each with the cells of its product if it were next."""
        scopes = [table.sizes for table in self.left]
        return {name: costs(scopes, [name])[0] for name in self.hidden if name not in self.order}

    @property
    def completed_order(self) -> list[str]:
        return self.order + cheap_order([table.sizes for table in self.left], self.choices)

    @property
    def cheap_order(self) -> list[str]:
        return self.network.cheap_order(list(self.factors), self.evidence, kept=self.node)

    def costs(self, order: Sequence[str]) -> list[int]:
        return costs([table.sizes for table in self.factors.values()], order)

    @property
    def joint(self) -> Potential | None:
        """p(node, evidence), once nothing is left to sum out."""
        return None if self.choices else multiplied(self.left)


@dataclass(frozen=True, eq=False)
class Sum:
    """One cell of a step's result is a sum of products of cells."""

    positions: dict[str, int]
    products: list[list[Potential]]
    result: Potential


def sums(used: Sequence[Potential], result: Potential, over: str | None) -> Iterator[Sum]:
    """Spell out each cell of a result. With no node to sum over, each is one product."""
    summed: list[dict[str, int]] = [{}]
    if over:
        summed = [{over: v} for v in range(used[0].sizes[over])]
    for place in combinations_of(*map(range, result.cells.shape)):
        positions = dict(zip(result.variables, place, strict=True))
        products = [[table.given(positions | more) for table in used] for more in summed]
        yield Sum(positions, products, result.given(positions))
