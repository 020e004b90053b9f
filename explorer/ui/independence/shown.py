"""What Independence shows of a lesson: its columns, graph and pair. The export shows the same."""

from collections.abc import Mapping
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.figures import numbers
from explorer.lesson.graph import GraphSettings
from explorer.locales import Message
from explorer.models.classifiers.insight import most_telling
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted_on_bins
from explorer.models.core.chosen_prior import with_prior
from explorer.models.factors.conditional import Variable
from explorer.models.networks.copies import with_copies
from explorer.models.networks.dependence import Pair, count_pairs, learnt_tree
from explorer.models.networks.graphs import Edge, all_edges, chain_rule_order
from explorer.models.networks.network import GraphClassifier, variables_of
from explorer.tables.dataset import Dataset
from explorer.ui.session import Session

FIRST_COLUMNS = 4  # in the graph, until the user chooses
MAPPED_COLUMNS = 20
MOST_VALUES = 12
BINS = 3


@dataclass(frozen=True)
class Shown:
    """Naive Bayes on the discretised table, with the page's settings."""

    data: Dataset
    settings: GraphSettings
    model: NaiveBayes
    usable: list[str]  # the columns that can be a node, the most informative first

    @staticmethod
    def of(session: Session) -> "Shown":
        data, options = session.lesson.data, session.lesson.options
        counted = session.remember(fitted_on_bins, data, BINS, options.declared)
        model = with_prior(counted.smoothed(options.alpha, options.smooth_prior), options)
        return Shown(data, session.lesson.graph, model, _usable(model))

    @property
    def chosen(self) -> list[str]:
        """The graph's columns, in the order in which they were chosen."""
        chosen = [name for name in self.settings.columns if name in self.usable]
        return chosen or self.usable[:FIRST_COLUMNS]

    @property
    def columns(self) -> list[str]:
        """The graph's columns, in the table's order."""
        chosen = self.chosen
        return [name for name in self.model.features if name in chosen]

    @property
    def mapped(self) -> list[str]:
        """The columns in the map of mutual information, in the table's order."""
        return [name for name in self.model.counted if name in self.usable[:MAPPED_COLUMNS]]

    @property
    def pair_class(self) -> str:
        """The class within which a pair's tables are counted."""
        label = self.settings.pair_class
        return label if label and label in self.model.classes else self.model.classes[0]

    def pairs(self, columns: list[str]) -> dict[Edge, Pair]:
        """Count the joint values of every pair of columns within each class."""
        model, table = self.model, self.data.table
        variables = variables_of(model, table, columns)
        return count_pairs(variables, model.classes_in(table), len(model.classes))

    def chosen_pair(self, pairs: Mapping[Edge, Pair]) -> Edge:
        """Return the pair that the user chose, or else the most dependent."""
        chosen = self.settings.pair
        return chosen if chosen and chosen in pairs else max(pairs, key=lambda e: pairs[e].bits)

    def nodes(self) -> dict[str, Variable]:
        """Return the graph's features and their copies, in the order of the chain rule."""
        settings, columns = self.settings, self.columns
        variables = variables_of(self.model, self.data.table, columns)
        variables = {name: variables[name] for name in settings.in_places(columns)}
        if settings.copied in variables:
            variables = with_copies(variables, settings.copied, settings.copies)
        ordering = settings.edges or ()
        # Order the nodes for the whole tree from the start.
        if settings.section == "tree" and not settings.columns:
            learnt = learnt_tree(columns, self.pairs(columns))
            ordering = ordering if drawn_of(learnt, ordering) is None else tuple(learnt)
        return _in_order(variables, ordering)

    def edges(self, nodes: Mapping[str, Variable]) -> tuple[Edge, ...]:
        kept = self.settings.edges
        return tuple(edge for edge in all_edges(list(nodes)) if kept is None or edge in kept)

    def symbols(self, nodes: Mapping[str, Variable]) -> dict[str, str]:
        """Return each node's symbol. A copy has its original's symbol, followed by primes."""
        originals = numbers.symbols(self.data.features)
        return {
            name: originals[node.factor.name] + name.removeprefix(node.factor.name)
            for name, node in nodes.items()
        }

    def classifier(self, nodes: Mapping[str, Variable]) -> GraphClassifier:
        y = self.model.classes_in(self.data.table)
        return GraphClassifier.count(self.model, nodes, y, self.edges(nodes))

    def notes(self) -> list[Message]:
        """Say how the page reads the table, where the first page reads it otherwise."""
        data, factors = self.data, self.model.counted.values()
        has_many_values = any(len(factor.values) > MOST_VALUES for factor in factors)
        binned = Message(
            "On this page, number columns are discretised into at most {bins} bins of about equal "
            "counts.",
            bins=BINS,
        )
        left_out = Message(
            "Text, and categories of over {most} values, are left out here.", most=MOST_VALUES
        )
        applies = {
            binned: any(data.role(name) == "number" for name in self.usable),
            left_out: has_many_values or bool(data.columns_of("text") or data.columns_of("word")),
        }
        return [note for note in applies if applies[note]]


def drawn_of(tree: list[Edge], edges: tuple[Edge, ...] | None) -> int | None:
    """Return n if `edges` are exactly the tree's first n edges, or else None."""
    if edges is None or set(edges) != set(tree[: len(edges)]):
        return None
    return len(edges)


def _usable(model: NaiveBayes) -> list[str]:
    """List the columns that can be a node, the most informative first."""
    small = {
        name for name, factor in model.counted.items() if 0 < len(factor.values) <= MOST_VALUES
    }
    if not small and {"text", "word"} & set(model.kinds.values()):
        raise InputError(
            Message(
                "A graph cannot use text. It needs numbers, or at most {most} categories.",
                most=MOST_VALUES,
            )
        )
    if not small:
        raise InputError(
            Message(
                "A graph needs a column of numbers, or of at most {most} categories. Add one.",
                most=MOST_VALUES,
            )
        )
    return [name for name in most_telling(model) if name in small]


def _in_order(variables: dict[str, Variable], edges: tuple[Edge, ...]) -> dict[str, Variable]:
    """Sort the features topologically, so that the chain rule can express every edge."""
    among = [edge for edge in edges if set(edge) <= set(variables)]
    try:
        return {name: variables[name] for name in chain_rule_order(variables, among)}
    except InputError:  # only a hand-written lesson has a cycle, and it keeps the forward edges
        return variables
