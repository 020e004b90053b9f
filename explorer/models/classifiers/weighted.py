"""Weighted Naive Bayes: p(y|x) ∝ b(y) · ∏ factor(x|y)^w, with a learnt exponent w for each factor.

It follows the attribute weighting of Zaidi, Cerquides, Carman and Webb (2013). Beside each
column's own factor there are factors for dependent pairs, and a Gaussian for each number column.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from math import isqrt
from typing import Self

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers import exponents
from explorer.models.classifiers.augmented import Augmented
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Term
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.factor import Factor, MarkedRows, Query, RowsBehind
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.cuts import no_cut_note
from explorer.models.factors.pair import PairFactor
from explorer.models.factors.pooled_gaussian import PooledGaussianFactor
from explorer.models.networks.pairs import MOST_CELLS, PairCounts
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Ints
from explorer.tables.table import Table
from explorer.tables.weights import weights_of

PAIRS_PER_COLUMN = 3
MOST_PAIRED = 200  # columns. Of more, pairs are sought among those that say most about the class
DECIMALS = 3  # of an exponent, which is rounded so that the printed working is the whole model
FEW_ROWS = 100  # below which learning nothing is put down to the table's size


@dataclass(frozen=True, eq=False)
class WeightedNaiveBayes(Augmented):
    """`factors` are those of Naive Bayes, one for each column. `powers` make the product."""

    powers: tuple[tuple[Factor, float], ...] = field(default=(), repr=False)
    base: tuple[float, ...] = field(default=(), repr=False)  # b(y), which sums to 1

    @classmethod
    def upon(cls, naive: NaiveBayes, table: Table) -> Self:
        """Learn the exponents for a Naive Bayes on discretised numbers, at its own α."""
        if not naive.alpha:
            raise InputError(
                Message("Weighted Naive Bayes cannot learn from counts of zero. Raise α above 0.")
            )
        y, weights = naive.classes_in(table), weights_of(table, naive.kinds)
        if weights is not None:
            y = np.where(weights > 0, y, MISSING)
        singles = [factor for factor in naive.factors if not factor.is_skipped(naive.alpha)]
        factors = [*singles, *_pairs(naive, table, y, weights), *_gaussians(naive, table, y)]
        found, log_base = exponents.learn(factors, table, y, weights, naive.alpha)
        rounded = zip(factors, found.round(DECIMALS).tolist(), strict=True)
        powers = tuple((factor, exponent) for factor, exponent in rounded if exponent)
        log_base = log_base.round(DECIMALS)
        base = tuple(np.exp(log_base - np.logaddexp.reduce(log_base)).tolist())
        # A column without cuts may still count through its Gaussian.
        notes = [note for note in naive.notes if not _is_about_cuts(note, powers)]
        if not powers:
            notes.append(_nothing_learnt(naive))
        parts = naive.target, naive.kinds, naive.prior, naive.factors, tuple(notes)
        return cls(*parts, naive.alpha, naive.smooth_prior, powers, base, scales=naive.scales)

    @property
    def exponents(self) -> dict[str, float]:
        """Each factor's exponent, the largest first. Factors whose exponent is 0 are left out."""
        named = {factor.key: exponent for factor, exponent in self.powers}
        return dict(sorted(named.items(), key=lambda pair: -pair[1]))

    @property
    def features_in_use(self) -> list[str]:
        used = {name for factor, _power in self.powers for name in factor.columns}
        return [name for name in self.features if name in used]

    @property
    def is_short_of_rows(self) -> bool:
        """Whether nothing was learnt, from a table too small to expect more."""
        return not self.powers and self.prior.counts.sum() < FEW_ROWS

    @cached_property
    def prior_term(self) -> Term:
        return Term({}, self.prior.rebased(np.log(self.base)), exponent=1)

    def likelihood_terms(self, query: Query, notes: list[Message]) -> list[Term]:
        """Raise each factor to its exponent. The one that tells the classes apart most is first."""
        super().likelihood_terms(query, notes)  # which checks and remarks on every column's value
        terms = ((factor.term(query, self.alpha, []), power) for factor, power in self.powers)
        raised = [term.raised(power) for term, power in terms if term]
        return sorted(raised, key=lambda term: min(term.logs) - max(term.logs))

    def factor_logs(self, table: Table) -> Iterator[tuple[tuple[str, ...], Floats]]:
        by_columns: dict[tuple[str, ...], list[tuple[Factor, float]]] = {}
        for factor, power in self.powers:
            by_columns.setdefault(factor.columns, []).append((factor, power))
        for columns, powers in by_columns.items():
            total = np.zeros((len(self.classes), len(table)))
            for factor, power in powers:
                total += power * factor.logs_in(table, self.alpha, len(self.classes))
            yield columns, total

    def add_likelihoods(self, table: Table, log_joint: Floats) -> None:
        for _columns, logs in self.factor_logs(table):
            log_joint += logs

    def rows_behind(self, term: Term, label: str, table: Table) -> RowsBehind:
        if term.column is not None:
            return super().rows_behind(term, label, table)
        said = Message("b(y) is learnt with the exponents, so it is no count of rows.")
        return RowsBehind(MarkedRows(np.zeros(len(table), bool), said))

    def rows_behind_likelihood(self, term: Term, label: str, y: Ints, table: Table) -> RowsBehind:
        factor = next(factor for factor, _power in self.powers if factor.key == term.column)
        return factor.rows_behind(term, label, y == self.classes.index(label), table)

    def discriminant(self, label: object, *, against: object) -> Discriminant:
        raise InputError(
            Message("Weighted Naive Bayes has too many factors for an equation. Use Naive Bayes.")
        )


def _pairs(naive: NaiveBayes, table: Table, y: Ints, weights: Floats | None) -> list[PairFactor]:
    """Choose the pairs that depend on each other most, given the class, for their tables' size."""
    nodes = _pairable(naive.counted, len(naive.classes))
    if len(nodes) < 2:
        return []
    counts = PairCounts.count(nodes, table, y, weights)
    rows = naive.prior.counts.sum()

    def merit(first: str, second: str, nats: float) -> float:
        freedom = (len(nodes[first].values) - 1) * (len(nodes[second].values) - 1)
        return round(float(rows * nats - len(naive.classes) * freedom / 4), 6)

    merits = {pair: merit(*pair, nats) for pair, nats in counts.information().items()}
    best = sorted(merits, key=lambda pair: -merits[pair])[: PAIRS_PER_COLUMN * len(nodes)]
    return [PairFactor.of(nodes[a], nodes[b], counts.of_pair(a, b)) for a, b in best]


def _pairable(nodes: Mapping[str, CategoricalFactor], classes: int) -> dict[str, CategoricalFactor]:
    """Keep as many columns as `PairCounts` has room for. Those with most values go first."""
    varied = [node for node in nodes.values() if len(node.values) > 1]
    telling = sorted(varied, key=lambda node: -node.information())[:MOST_PAIRED]
    smallest_first = sorted(telling, key=lambda node: len(node.values))
    slots = accumulate(len(node.values) + 1 for node in smallest_first)
    room = isqrt(MOST_CELLS // classes)
    kept = {node.name for node, used in zip(smallest_first, slots, strict=True) if used <= room}
    return {name: node for name, node in nodes.items() if name in kept}


def _gaussians(naive: NaiveBayes, table: Table, y: Ints) -> list[PooledGaussianFactor]:
    discretised = (factor.learnt_cuts for factor in naive.factors)
    separate = [cuts.histogram.gaussian for cuts in discretised if cuts and cuts.histogram]
    labelled = y != MISSING
    return [PooledGaussianFactor.of(one, table[one.name].numbers[labelled]) for one in separate]


def _is_about_cuts(note: Message, powers: tuple[tuple[Factor, float], ...]) -> bool:
    return any(note == no_cut_note(factor.name) for factor, _power in powers)


def _nothing_learnt(naive: NaiveBayes) -> Message:
    if naive.prior.counts.sum() < FEW_ROWS:
        return Message(
            "This table is too small to learn exponents from: every one is 0, so the answer is "
            "only the prior. Use Naive Bayes, or a table with more rows."
        )
    return Message("No factor helps to predict the class, so the answer is only the prior.")
