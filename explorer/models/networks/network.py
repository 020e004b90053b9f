"""A classifier on any acyclic graph over the features. The class is a parent of them all."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import product as combinations_of

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Term
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Query
from explorer.models.core.ratio import Ratio, product
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.conditional import ConditionalFactor, Variable
from explorer.models.networks.graphs import Edge, chain_rule_order, with_ancestors
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Ints
from explorer.tables.table import Table
from explorer.tables.weights import weights_of

MOST_SUMMANDS = 3000


@dataclass(frozen=True, eq=False)
class Network(Classifier):
    factors: tuple[ConditionalFactor, ...] = field(repr=False)

    @staticmethod
    def fit(
        naive: Classifier, variables: Mapping[str, Variable], y: Ints, edges: Collection[Edge]
    ) -> "Network":
        """Count a factor for each variable. `naive` lends its prior and its smoothing."""
        factors = []
        for name in chain_rule_order(variables, edges):
            parents = [parent for parent in variables if (parent, name) in edges]
            factors.append(ConditionalFactor.fit(name, parents, variables, y))
        smoothing = naive.alpha, naive.smooth_prior
        return Network(naive.target, naive.kinds, naive.prior, tuple(factors), (), *smoothing)

    @property
    def nodes(self) -> dict[str, CategoricalFactor]:
        """How each node's values are read. A copy reads its original's column."""
        return {factor.name: factor.family[factor.name] for factor in self.factors}

    @property
    def features(self) -> list[str]:
        return list(dict.fromkeys(own.name for own in self.nodes.values()))

    @property
    def edges(self) -> list[Edge]:
        return [(parent, factor.name) for factor in self.factors for parent in factor.parents]

    @property
    def parameters(self) -> int:
        return len(self.classes) - 1 + sum(factor.free_parameters for factor in self.factors)

    @property
    def empty_share(self) -> float:
        cells = sum(factor.counts.size for factor in self.factors)
        filled = sum(int(np.count_nonzero(factor.counts)) for factor in self.factors)
        return 1 - filled / cells

    def likelihood_terms(self, query: Query, notes: list[Message]) -> list[Term]:
        known = self._known(query, notes)
        needed = with_ancestors(known, self.edges)  # every other node sums to 1
        terms, entangled = [], []
        for factor in self.factors:
            if term := factor.term(known, self.alpha, notes):
                terms.append(term)
            elif factor.name in needed:
                entangled.append(factor)
        return [*terms, self._summed_out(entangled, known)] if entangled else terms

    def log_joint(self, table: Table) -> Floats:
        """Score by the factors alone, and work singly the rows that they leave open."""
        logs = super().log_joint(table)
        open_rows = np.flatnonzero(np.isnan(logs).any(axis=0))
        nodes = list(self.nodes.values())
        x = np.array([own.positions_in(table)[open_rows] for own in nodes])
        patterns, which = np.unique(x, axis=1, return_inverse=True)
        for j, positions in enumerate(patterns.T.tolist()):
            pairs = zip(nodes, positions, strict=True)
            answer = self.explain({own.name: own.values[v] for own, v in pairs if v != MISSING})
            worked = np.array(list(answer.log_joint.values()))
            logs[:, open_rows[which == j]] = np.nan if answer.undefined else worked[:, None]
        return logs

    def _known(self, query: Query, notes: list[Message]) -> dict[str, str]:
        """Return the value of each node that the query settles."""
        linked = {name for edge in self.edges for name in edge}
        known = {}
        for name, own in self.nodes.items():
            # A lone column is skipped where Naive Bayes skips it; a linked one shows its 0/0.
            alpha = Fraction(1) if name in linked else self.alpha
            if term := own.term(query, alpha, notes):
                known[name] = term.given[own.name]
        return known

    def _summed_out(self, factors: list[ConditionalFactor], known: Mapping[str, str]) -> Term:
        """Multiply the factors that have an unknown member, and sum over its values."""
        nodes = self.nodes
        hidden = [factor.name for factor in factors if factor.name not in known]
        sizes = [len(nodes[name].values) for name in hidden]
        if math.prod(sizes) * len(self.classes) > MOST_SUMMANDS:
            raise InputError(
                Message("Too many parents are unknown to sum over. Give some a value.")
            )
        positions = {name: nodes[name].position(value) for name, value in known.items()}
        summands = []
        for values in combinations_of(*map(range, sizes)):
            positions |= dict(zip(hidden, values, strict=True))
            likelihoods = [factor.likelihoods(positions, self.alpha) for factor in factors]
            summands.append([product(of_class) for of_class in zip(*likelihoods, strict=True)])
        totals = tuple(_total(of_class) for of_class in zip(*summands, strict=True))
        given = {factor.name: known[factor.name] for factor in factors if factor.name in known}
        parents = [parent for factor in factors for parent in factor.parents]
        conditions = {name: known[name] for name in parents if name in known and name not in given}
        return replace(Term.counted(given, totals), parents=conditions, summed=tuple(hidden))


def _total(summands: Collection[Fraction | None]) -> Ratio:
    if None in summands:
        return Ratio(0, 0)
    total = sum(filter(None, summands), Fraction(0))
    return Ratio(total.numerator, total.denominator)


def variables_of(model: Classifier, table: Table, names: Collection[str]) -> dict[str, Variable]:
    counted = {name: factor for name, factor in model.counted.items() if name in names}
    weights = weights_of(table, model.kinds)
    return {name: Variable(own, own.positions_in(table), weights) for name, own in counted.items()}


def binary_parameters(features: int) -> tuple[int, int]:
    """Count them for two classes and yes-or-no features: with no assumption, and naively."""
    return 2 ** (features + 1) - 1, 2 * features + 1
