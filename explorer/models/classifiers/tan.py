"""Tree-augmented Naive Bayes: each feature depends on the class and on one other feature."""

from typing import Self

from explorer.models.classifiers.augmented import Augmented
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Factor
from explorer.models.networks.graphs import spanning_tree
from explorer.models.networks.network import GraphClassifier, count_graph, variables_of
from explorer.models.networks.pairs import PairCounts
from explorer.models.networks.tan_fast_path import eliminate_on_tree
from explorer.tables.cells import Floats
from explorer.tables.table import Table
from explorer.tables.weights import weights_of


class TAN(GraphClassifier, Augmented):
    """A classifier on a tree of features. `networks.tan_fast_path` scores whole tables."""

    @classmethod
    def upon(cls, naive: NaiveBayes, table: Table) -> Self:
        """Join a fitted model's frequency tables by the tree of most mutual information."""
        nodes, y = naive.counted, naive.classes_in(table)
        edges = []
        if len(nodes) > 1:
            pairs = PairCounts.count(nodes, table, y, weights_of(table, naive.kinds))
            edges = spanning_tree(list(nodes), pairs.information())
        graph = count_graph(variables_of(naive, table, nodes), y, set(edges))
        by_name = {factor.name: factor for factor in graph}
        factors = tuple(by_name.get(factor.name, factor) for factor in naive.factors)
        parts = naive.target, naive.kinds, naive.prior, factors, naive.notes
        return cls(*parts, naive.alpha, naive.smooth_prior, graph, scales=naive.scales)

    @property
    def parents(self) -> dict[str, list[str]]:
        """Each feature's parents besides the class: one, or none for the root."""
        tree = {factor.name: list(factor.parents) for factor in self.graph}
        return {name: tree[name] for name in self.features if name in tree}

    factor_logs = Classifier.logs_lost_by_column

    def add_likelihoods(self, table: Table, log_joint: Floats) -> None:
        alone: list[Factor] = list(self.nodes.values())
        if self.edges:
            x = {name: node.positions_in(table) for name, node in self.nodes.items()}
            log_joint += eliminate_on_tree(self.graph, x, self.alpha)
            alone = []
        for factor in alone + self.outside:
            factor.add_logs(table, self.alpha, log_joint)
