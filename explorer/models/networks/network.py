"""A classifier on any acyclic graph over the features. The class is a parent of them all."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from explorer.locales import Message
from explorer.models.core.answer import Term
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Factor, Query
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.conditional import ConditionalFactor, Variable
from explorer.models.networks.graphs import Edge, chain_rule_order, with_ancestors
from explorer.models.networks.summing import summed_out
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Ints
from explorer.tables.table import Table
from explorer.tables.weights import weights_of


@dataclass(frozen=True, eq=False)
class GraphClassifier(Classifier):
    """A classifier whose features depend on the class and on their parents in a graph.

    Factors that are not in the graph, such as a text's, depend on the class alone.
    """

    graph: tuple[ConditionalFactor, ...] = field(default=(), repr=False)  # children first

    @staticmethod
    def count(
        naive: Classifier, variables: Mapping[str, Variable], y: Ints, edges: Collection[Edge]
    ) -> "GraphClassifier":
        """Count a factor for each variable, and take the prior and the smoothing from `naive`."""
        graph = count_graph(variables, y, edges)
        smoothing = naive.alpha, naive.smooth_prior
        return GraphClassifier(naive.target, naive.kinds, naive.prior, graph, (), *smoothing, graph)

    @property
    def nodes(self) -> dict[str, CategoricalFactor]:
        """Each node's frequency table, which reads its values. A copy has its original's."""
        return {factor.name: factor.node for factor in self.graph}

    @property
    def outside(self) -> list[Factor]:
        """The factors that depend on the class alone."""
        return [factor for factor in self.factors if factor not in self.graph]

    @property
    def features(self) -> list[str]:
        nodes = self.nodes
        return list(dict.fromkeys(nodes[n].name if n in nodes else n for n in self.by_column))

    @property
    def edges(self) -> list[Edge]:
        return [(parent, factor.name) for factor in self.graph for parent in factor.parents]

    @property
    def parameters(self) -> int:
        return len(self.classes) - 1 + sum(factor.free_parameters for factor in self.graph)

    @property
    def empty_share(self) -> float:
        """The share of the tables' cells whose count is zero."""
        cells = sum(factor.counts.size for factor in self.graph)
        filled = sum(int(np.count_nonzero(factor.counts)) for factor in self.graph)
        return 1 - filled / cells

    def likelihood_terms(self, query: Query, notes: list[Message]) -> list[Term]:
        known = self._known(query, notes)
        needed = with_ancestors(known, self.edges)  # every other node sums to 1
        terms = []
        for factor in self.factors:
            is_node = factor in self.graph
            if term := factor.term(known if is_node else query, self.alpha, notes):
                terms.append(term)
        worked = {term.column for term in terms}
        entangled = [node for node in self.graph if node.name in needed - worked]
        return [*terms, *summed_out(entangled, known, self.alpha)]

    def add_likelihoods(self, table: Table, log_joint: Floats) -> None:
        """Add each row's log p(x|y). Rows with an unknown parent or a 0/0 go through `explain`."""
        logs = np.zeros(log_joint.shape)
        for factor in self.graph:
            factor.add_logs(table, self.alpha, logs)
        open_rows = np.flatnonzero(np.isnan(logs).any(axis=0))
        nodes = list(self.nodes.values())
        x = np.array([node.positions_in(table)[open_rows] for node in nodes])
        patterns, which = np.unique(x, axis=1, return_inverse=True)
        log_joint += logs
        for j, positions in enumerate(patterns.T.tolist()):
            pairs = zip(nodes, positions, strict=True)
            answer = self.explain({node.name: node.values[v] for node, v in pairs if v != MISSING})
            worked = np.array(list(answer.log_joint.values()))
            log_joint[:, open_rows[which == j]] = np.nan if answer.undefined else worked[:, None]
        for other in self.outside:
            other.add_logs(table, self.alpha, log_joint)

    def _known(self, query: Query, notes: list[Message]) -> dict[str, str]:
        """Return the query's value for each node at which it has a usable one."""
        linked = {name for edge in self.edges for name in edge}
        known = {}
        for name, node in self.nodes.items():
            # A lone column is skipped where Naive Bayes skips it; a linked one shows its 0/0.
            alpha = Fraction(1) if name in linked else self.alpha
            if term := node.term(query, alpha, notes):
                known[name] = term.given[node.name]
        return known


def count_graph(
    variables: Mapping[str, Variable], y: Ints, edges: Collection[Edge]
) -> tuple[ConditionalFactor, ...]:
    factors = []
    for name in chain_rule_order(variables, edges):
        parents = [parent for parent in variables if (parent, name) in edges]
        factors.append(ConditionalFactor.fit(name, parents, variables, y))
    return tuple(factors)


def variables_of(model: Classifier, table: Table, names: Collection[str]) -> dict[str, Variable]:
    counted = {name: factor for name, factor in model.counted.items() if name in names}
    weights = weights_of(table, model.kinds)
    return {
        name: Variable(node, node.positions_in(table), weights) for name, node in counted.items()
    }


def binary_parameters(features: int) -> tuple[int, int]:
    """Count the parameters of the full joint and of Naive Bayes, with every variable binary."""
    return 2 ** (features + 1) - 1, 2 * features + 1
