"""Other models, written out as networks: a table's counts, given probabilities, or a chain."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from explorer.errors import InputError
from explorer.locales import Message, _
from explorer.models.algebra.ratio import Ratio
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.factor import Factor
from explorer.models.core.options import Options
from explorer.models.core.probability import Distribution
from explorer.models.factors.conditional import Variable
from explorer.models.given.reading import read
from explorer.models.given.templates import as_typed
from explorer.models.given.typed import TypedFeature, TypedModel
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.reading import ChainReading
from explorer.models.networks import families, network
from explorer.models.networks.graphs import spanning_tree
from explorer.models.networks.likelihoods import (
    gaussian_node,
    likelihood_notes,
    query_node,
    terms_of,
)
from explorer.models.networks.pairs import PairCounts
from explorer.models.networks.separation import Parents
from explorer.models.networks.typed import MOST_VALUES, Row, TypedNetwork, TypedNode
from explorer.tables.cells import tidy_one
from explorer.tables.dataset import Dataset
from explorer.tables.table import abbreviated_list
from explorer.tables.weights import weights_of

MOST_NODES = 40  # of a network that is made from a table
UNROLLED = ("x₁", "x₂", "x₃", "x₄")
EMITTED = ("o₁", "o₂", "o₃", "o₄")

Notes = list[Message]
Cause = Callable[[str], Message]  # says why the named columns are left out
Observations = tuple[tuple[int, int], ...]  # each a node, and its value


@dataclass(frozen=True)
class Start:
    """A network to start from, with its first evidence and notes on how it was made."""

    typed: TypedNetwork
    evidence: Observations = ()
    notes: Notes = field(default_factory=list)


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
        small = [
            name for name, node in model.counted.items() if 0 < len(node.values) <= MOST_VALUES
        ]
        weights = weights_of(data.table, model.kinds)
        y = families.variables_of(data.table, [data.target], weights=weights)
        features = network.variables_of(model, data.table, small[: MOST_NODES - 1])
        return Columns(data, model, y | features)

    @property
    def features(self) -> list[str]:
        return list(self.variables)[1:]

    @property
    def naive(self) -> Parents:
        """Each node's parents in Naive Bayes."""
        return {self.data.target: []} | {name: [self.data.target] for name in self.features}

    @property
    def tree(self) -> Parents:
        """Each node's parents in TAN."""
        parents = {name: list(above) for name, above in self.naive.items()}
        if len(self.features) > 1:
            table = self.data.table
            nodes = {name: self.model.counted[name] for name in self.features}
            y, weights = self.model.classes_in(table), weights_of(table, self.model.kinds)
            information = PairCounts.count(nodes, table, y, weights).information()
            for parent, child in spanning_tree(self.features, information):
                parents[child].append(parent)
        return parents

    def start(self, parents: Parents, query: Mapping[str, str]) -> Start:
        typed = self.counted(parents)
        evidence = _evidence(self.model, typed, query)
        left_out = self._left_out(self.model, self.variables, _too_many_values)
        notes = [self._counting_note(), *self._cutting_notes(), *left_out]
        return Start(typed, evidence, notes)

    def naive_start(self, model: NaiveBayes, query: Mapping[str, str]) -> Start:
        """Write out the first page's Naive Bayes, so that the query gives the same posterior."""
        counted = self.counted(self.naive)
        nodes = list(counted.nodes)
        classes = [model.classes.index(label) for label in nodes[0].values]
        evidence = dict(_evidence(model, counted, query))
        terms = terms_of(model, query)
        written: list[Factor] = []  # those whose nodes are not counted
        for i, name in enumerate(self.features, 1):
            factor, bins = model.by_column.get(name), self.variables[name].factor.learnt_cuts
            if factor and factor.gaussian and bins:
                nodes[i] = gaussian_node(factor.gaussian, bins, terms.get(factor), classes)
                written.append(factor)
                if factor in terms:
                    evidence[i] = len(nodes[i].values) - 1
        others = [factor for factor in terms if factor.name not in self.variables]
        for factor in others[: MOST_NODES - len(nodes)]:
            evidence[len(nodes)] = 1
            nodes.append(query_node(factor, terms[factor], classes))
            written.append(factor)
        has_gaussians = any(factor.gaussian for factor in model.factors)
        kept = {*self.variables, *(name for factor in written for name in factor.columns)}
        notes = [
            self._counting_note(),
            *([] if has_gaussians else self._cutting_notes()),
            *likelihood_notes(written, terms),
            *self._left_out(model, kept, _past_limit if len(nodes) == MOST_NODES else _unknown),
        ]
        typed = replace(counted, nodes=tuple(nodes)).checked()
        return Start(typed, tuple(sorted(evidence.items())), notes)

    def counted(self, parents: Parents) -> TypedNetwork:
        """Count the tables of a graph whose nodes are named after columns."""
        names = list(parents)
        if unknown := [name for name in names if name not in self.variables]:
            raise InputError(
                Message(
                    "The table has no column to count for {names}. Name each node after one of "
                    "these: {columns}.",
                    names=abbreviated_list(unknown),
                    columns=abbreviated_list(self.variables),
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

    def _counting_note(self) -> Message:
        alpha = float(self.model.alpha)
        return Message("Counted from the table's rows, with α = {alpha:g}.", alpha=alpha)

    def _cutting_notes(self) -> list[Message]:
        cut = [name for name in self.data.number_columns if name in self.variables]
        note = Message(
            "Numbers are discretised into intervals, in place of Gaussians: {names}.",
            names=abbreviated_list(cut),
        )
        return [note] if cut else []

    def _left_out(self, model: NaiveBayes, kept: Collection[str], if_large: Cause) -> Notes:
        """Explain why each column not in `kept` has no node. `if_large` words those too large."""
        by_cause: dict[Cause, list[str]] = {}
        factors = model.by_column
        for name in (name for name in self.data.features if name not in kept):
            factor = factors.get(name)
            table = factor.frequency_table if factor else None
            if factor is None or (table and not table.values):
                cause: Cause = _unused
            elif factor.learnt_cuts and not table:
                cause = _uncut
            elif table and len(table.values) <= MOST_VALUES:
                cause = _past_limit
            else:
                cause = if_large
            by_cause.setdefault(cause, []).append(name)
        return [cause(abbreviated_list(names)) for cause, names in by_cause.items()]


def _past_limit(names: str) -> Message:
    return Message(
        "A network made from a table has up to {most} nodes, so these are left out: {names}.",
        most=MOST_NODES,
        names=names,
    )


def _too_many_values(names: str) -> Message:
    return Message(
        "A node has up to {most} values, so texts and columns with more are left out: {names}.",
        most=MOST_VALUES,
        names=names,
    )


def _unknown(names: str) -> Message:
    return Message(
        "These have too many possible values to list, and the query gives none that the model "
        "knows, so they are left out: {names}. The answer is the same without them.",
        names=names,
    )


def _uncut(names: str) -> Message:
    return Message(
        "No cut point in these numbers helps to tell the classes apart, "
        "so they are left out: {names}.",
        names=names,
    )


def _unused(names: str) -> Message:
    return Message("The model makes no use of these, so they are left out: {names}.", names=names)


def _evidence(model: NaiveBayes, typed: TypedNetwork, query: Mapping[str, str]) -> Observations:
    """Observe the query's value at each node whose counted factor takes part in the product."""
    return tuple(
        (typed.names.index(factor.name), table.position(query[factor.name]))
        for factor in terms_of(model, query)
        if factor.name in typed.names and (table := factor.frequency_table)
    )


def from_given(given: TypedModel) -> Start:
    """Write out the first page's typed probabilities, with the Gaussians after the tables."""
    reading = read(given)
    nodes = [TypedNode("y", given.labels, (), (given.prior,))]
    evidence = []
    for feature in (feature for feature in given.features if feature.form == "table"):
        feature = _with_other(feature)
        if feature.asked_row is not None:
            evidence.append((len(nodes), feature.asked_row))
        by_class = tuple(zip(*feature.rows, strict=True))
        nodes.append(TypedNode(feature.name, feature.values, (0,), by_class))
    terms = terms_of(reading.model, reading.query) if reading.model else {}
    gaussians = [factor for factor in terms if factor.gaussian]
    for factor in gaussians:
        evidence.append((len(nodes), 1))
        nodes.append(query_node(factor, terms[factor], range(len(given.labels))))
    numbers = [tidy_one(feature.name) for feature in given.features if feature.form != "table"]
    unknown = [name for name in numbers if name not in reading.query]
    notes = likelihood_notes(gaussians, terms)
    if reading.lacks:
        notes.append(Message("The first page has no answer yet. {fault}", fault=reading.lacks))
    elif unknown:
        notes.append(_unknown(abbreviated_list(unknown)))
    if reading.is_unbalanced:
        notes.append(
            Message(
                "Some of the first page's probabilities do not sum to 1, as a node's must. "
                "Correct the cells that are marked there."
            )
        )
    return Start(TypedNetwork(tuple(nodes), given.private).checked(), tuple(evidence), notes)


def _with_other(feature: TypedFeature) -> TypedFeature:
    """Complete a table that lists only some values, by adding the value "other"."""
    columns = [Distribution.read(cells) for cells in zip(*feature.rows, strict=True)]
    is_whole = len(feature.values) > 1 and all(column.is_whole for column in columns)
    known = [v for v in range(len(feature.values)) if all(column.ratios[v] for column in columns)]
    if is_whole or not known or feature.asked_row not in (None, *known):
        return feature
    rows = [tuple(r.written for column in columns if (r := column.ratios[v])) for v in known]
    return replace(
        feature,
        values=(*(feature.values[v] for v in known), _("other")),
        rows=(*rows, ("",) * len(columns)),
        asked="" if feature.asked_row is None else str(known.index(feature.asked_row)),
    )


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
