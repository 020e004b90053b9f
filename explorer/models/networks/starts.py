"""Other models, written out as networks: a table's counts, given probabilities, or a chain."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.options import Options
from explorer.models.core.ratio import Ratio
from explorer.models.factors.conditional import Variable
from explorer.models.given.starts import as_typed
from explorer.models.given.typed import TypedModel
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.reading import ChainReading
from explorer.models.networks import families, network
from explorer.models.networks.pairs import PairCounts
from explorer.models.networks.separation import Parents
from explorer.models.networks.trees import spanning_tree
from explorer.models.networks.typed import MOST_NODES, MOST_VALUES, Row, TypedNetwork, TypedNode
from explorer.tables.column import MISSING
from explorer.tables.dataset import Dataset
from explorer.tables.table import some
from explorer.tables.weights import weights_of

UNROLLED = ("x₁", "x₂", "x₃", "x₄")
EMITTED = ("o₁", "o₂", "o₃", "o₄")


@dataclass(frozen=True)
class Start:
    typed: TypedNetwork
    evidence: tuple[tuple[int, int], ...] = ()  # each a node, and its value
    notes: list[Message] = field(default_factory=list)


def blank(values: tuple[str, ...]) -> Start:
    return Start(TypedNetwork(()).with_new_node(values).with_new_node(values))


@dataclass(frozen=True, eq=False)
class Columns:
    """The columns that can be nodes, the class first. They are read as TAN reads them."""

    data: Dataset
    model: NaiveBayes
    variables: dict[str, Variable]

    @staticmethod
    def of(data: Dataset, options: Options) -> "Columns":
        model = fitted(data, options, "cuts")
        small = [name for name, own in model.counted.items() if 0 < len(own.values) <= MOST_VALUES]
        weights = weights_of(data.table, model.kinds)
        y = families.variables_of(data.table, [data.target], weights=weights)
        features = network.variables_of(model, data.table, small[: MOST_NODES - 1])
        return Columns(data, model, y | features)

    @property
    def features(self) -> list[str]:
        return list(self.variables)[1:]

    @property
    def naive(self) -> Parents:
        return {self.data.target: []} | {name: [self.data.target] for name in self.features}

    @property
    def tree(self) -> Parents:
        parents = {name: list(own) for name, own in self.naive.items()}
        if len(self.features) > 1:
            table, nodes = (
                self.data.table,
                {name: self.model.counted[name] for name in self.features},
            )
            y, weights = self.model.classes_in(table), weights_of(table, self.model.kinds)
            bits = PairCounts.count(nodes, table, y, weights).information()
            for parent, child in spanning_tree(self.features, bits):
                parents[child].append(parent)
        return parents

    def start(self, parents: Parents, query: Mapping[str, str]) -> Start:
        typed = self.counted(parents)
        asked = (
            self.variables[name].factor.position(query.get(name, "")) for name in self.features
        )
        evidence = tuple((i, v) for i, v in enumerate(asked, 1) if v != MISSING)
        return Start(typed, evidence, self._notes())

    def counted(self, parents: Parents) -> TypedNetwork:
        """Count the tables of a graph whose nodes are named after columns."""
        names = list(parents)
        if unknown := [name for name in names if name not in self.variables]:
            raise InputError(
                Message(
                    "The table has no column to count for {names}. Name each node after one of "
                    "these: {columns}.",
                    names=some(unknown),
                    columns=some(self.variables),
                )
            )

        def node(name: str, rows: tuple[Row, ...] = ()) -> TypedNode:
            above = tuple(map(names.index, parents[name]))
            return TypedNode(name, self.variables[name].factor.values, above, rows)

        TypedNetwork(tuple(map(node, names))).checked()  # before anything is counted
        nodes = tuple(node(name, self._rows(name, parents[name])) for name in names)
        return TypedNetwork(nodes, private=bool(self.data.source.file_name))

    def _rows(self, name: str, parents: Sequence[str]) -> tuple[Row, ...]:
        model = self.model
        if name == model.target and not parents:  # the prior has options of its own
            prior = dict(zip(model.classes, model.prior_term.ratios or (), strict=True))
            return (as_typed([prior[label] for label in self.variables[name].factor.values]),)
        counts = families.counts_of(name, parents, self.variables)
        return tuple(map(as_typed, families.ratio_rows(counts, model.alpha)))

    def _notes(self) -> list[Message]:
        notes = [
            Message(
                "Counted from the table's rows, with α = {alpha:g}.", alpha=float(self.model.alpha)
            )
        ]
        if cut := [name for name in self.data.number_columns if name in self.variables]:
            notes.append(
                Message(
                    "Numbers are cut into intervals, in place of Gaussians: {names}.",
                    names=some(cut),
                )
            )
        return notes + _left_out(
            [name for name in self.data.features if name not in self.variables]
        )


def _left_out(names: list[str]) -> list[Message]:
    note = Message(
        "A network here has up to {nodes} nodes, each with up to {values} values. "
        "These are left out: {names}.",
        nodes=MOST_NODES,
        values=MOST_VALUES,
        names=some(names),
    )
    return [note] if names else []


def from_given(given: TypedModel) -> Start:
    """Write out the first page's typed probabilities. A Gaussian has no table."""
    tables = [feature for feature in given.features if feature.form == "table"]
    nodes = [TypedNode("y", given.labels, (), (given.prior,))]
    for feature in tables:
        by_class = tuple(zip(*feature.rows, strict=True))
        nodes.append(TypedNode(feature.name, feature.values, (0,), by_class))
    asked = enumerate((feature.asked_row for feature in tables), 1)
    evidence = tuple((i, v) for i, v in asked if v is not None)
    notes = _left_out([feature.name for feature in given.features if feature.form != "table"])
    return Start(TypedNetwork(tuple(nodes), given.private).checked(), evidence, notes)


def from_chain(chain: MarkovChain, start: Sequence[Ratio], private: bool) -> Start:
    """Unroll a chain's first steps. Each node after the first has the same table."""
    states = range(len(chain.states))
    first = TypedNode(UNROLLED[0], chain.states, (), (as_typed(start),))
    TypedNetwork((first,)).checked()
    rows = tuple(as_typed([chain.step((i,), j) for j in states]) for i in states)
    later = (TypedNode(name, chain.states, (n,), rows) for n, name in enumerate(UNROLLED[1:]))
    return Start(TypedNetwork((first, *later), private).checked())


def from_hidden(reading: ChainReading) -> Start:
    """Unroll a hidden chain with a node for each symbol, and observe the first that were typed."""
    states = from_chain(reading.chain, reading.start.known, private=False).typed.nodes
    rows = tuple(as_typed(row.known) for row in reading.emissions)
    symbols = reading.typed.symbol_names
    emitted = (TypedNode(name, symbols, (t,), rows) for t, name in enumerate(EMITTED))
    seen: list[int] = []
    with suppress(InputError):  # the chain's own page says what is wrong with the symbols
        seen = reading.trellis.seen.tolist()
    evidence = tuple(enumerate(seen[: len(EMITTED)], len(states)))
    note = Message(
        "Only the first {shown} of the {count:,} observed symbols are here.",
        shown=len(EMITTED),
        count=len(seen),
    )
    notes = [note] if len(seen) > len(EMITTED) else []
    return Start(TypedNetwork((*states, *emitted)).checked(), evidence, notes)
