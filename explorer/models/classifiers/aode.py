"""Averaged one-dependence estimators: each known feature is once the parent of all the others."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Self

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.budget import is_affordable
from explorer.models.algebra.ratio import Ratio, amount, product
from explorer.models.classifiers.augmented import Augmented
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Answer, Summand, Term, multiply
from explorer.models.core.classifier import Classifier
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.factor import Factor, MarkedRows, Query, RowsBehind
from explorer.models.factors.conditional import rows_given_parents
from explorer.models.networks.aode_fast_path import AodeFastPath
from explorer.models.networks.pairs import PairCounts
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Ints
from explorer.tables.table import Table
from explorer.tables.weights import weights_of


@dataclass(frozen=True, eq=False)
class AODE(Augmented):
    """The mean of one-dependence estimators, computed by `networks.aode_fast_path`.

    Factors with no frequency table, such as a text's, depend on the class alone.
    """

    pairs: PairCounts | None = field(default=None, repr=False)

    @classmethod
    def upon(cls, naive: NaiveBayes, table: Table) -> Self:
        """Build AODE from a fitted Naive Bayes, by counting each pair of its features."""
        nodes, y, weights = naive.counted, naive.classes_in(table), weights_of(table, naive.kinds)
        pairs = PairCounts.count(nodes, table, y, weights) if nodes else None
        parts = naive.target, naive.kinds, naive.prior, naive.factors, naive.notes
        return cls(*parts, naive.alpha, naive.smooth_prior, pairs, scales=naive.scales)

    @property
    def outside(self) -> list[Factor]:
        """The factors that depend on the class alone."""
        return [factor for factor in self.factors if not factor.frequency_table]

    def _estimators(self) -> AodeFastPath | None:
        if self.pairs is None:
            return None
        return AodeFastPath(self.pairs, self.alpha, holds_prior=self.prior.given is None)

    def answer(self, query: Query) -> Answer:
        notes = list(self.notes)
        # A class that lacks a column shows its 0/0, so that column is not skipped.
        found = (node.term(query, Fraction(1), notes) for node in self.counted.values())
        known = {name: value for term in found if term for name, value in term.given.items()}
        other_terms = (factor.term(query, self.alpha, notes) for factor in self.outside)
        others = [term for term in other_terms if term]
        estimators = self._estimators()
        if not known or not estimators:
            return multiply(self.classes, [self.prior_term, *others], self.alpha, notes)
        logs = estimators.logs_of(known)
        prior = [] if estimators.holds_prior else [self.prior_term]
        shared = sum((np.array(term.logs) for term in [*prior, *others]), np.zeros(1))
        summands = {
            name: Summand(
                tuple((parent_logs + shared).tolist()),
                partial(self._product, name, known, prior, others),
            )
            for name, parent_logs in zip(known, logs, strict=True)
        }
        terms = [self.prior_term, self._mean(estimators, known, logs), *others]
        return replace(multiply(self.classes, terms, self.alpha, notes), summands=summands)

    def likelihoods(self, term: Term, value: int) -> tuple[Ratio, ...]:
        """Return what a term of one parent's product would be at another value of its column."""
        estimators = self._estimators()
        assert estimators and term.column
        return estimators.likelihoods(term.column, value, term.parents)

    def _product(
        self, parent: str, known: Mapping[str, str], before: list[Term], after: list[Term]
    ) -> Answer:
        estimators = self._estimators()
        assert estimators
        terms = [*before, *estimators.terms(parent, known), *after]
        return multiply(self.classes, terms, self.alpha, [])

    def _mean(self, estimators: AodeFastPath, known: dict[str, str], logs: Floats) -> Term:
        """Return p(x|y): the mean of the parents' products, with any prior divided out."""
        prior = self.prior_term if estimators.holds_prior else None
        rows = amount(self.prior.counts.sum()) + self.alpha
        fractions = len(self.classes) * len(known) ** 2  # each with a denominator of its own
        if not is_affordable(fractions, fractions * math.log10(2 * rows.numerator)):
            with np.errstate(invalid="ignore"):
                mean = np.logaddexp.reduce(logs) - np.log(len(known))
            return Term(known, tuple((mean - (prior.logs if prior else 0)).tolist()))
        by_parent = [estimators.terms(parent, known) for parent in known]
        means = []
        for k in range(len(self.classes)):
            products = [product([(term.ratios or ())[k] for term in terms]) for terms in by_parent]
            total = sum(filter(None, products), Fraction(0)) / len(known)
            total /= (prior.ratios or ())[k].value if prior else 1
            is_defined = None not in products
            means.append(Ratio(total.numerator, total.denominator) if is_defined else Ratio(0, 0))
        return Term.counted(known, tuple(means))

    factor_logs = Classifier.logs_lost_by_column

    def add_likelihoods(self, table: Table, log_joint: Floats) -> None:
        if estimators := self._estimators():
            mean, has_parent = estimators.mean_logs(table)
            if estimators.holds_prior:
                mean -= self.log_prior[:, None]
            log_joint += np.where(has_parent, mean, 0)
        for factor in self.outside:
            factor.add_logs(table, self.alpha, log_joint)

    def rows_behind_likelihood(self, term: Term, label: str, y: Ints, table: Table) -> RowsBehind:
        nodes = self.counted
        if term.column not in nodes:
            return super().rows_behind_likelihood(term, label, y, table)
        rows = rows_given_parents(nodes, term, label, y == self.classes.index(label), table)
        if not term.with_class or not rows.above:
            return rows
        [(name, value)] = term.given.items()
        present = (y != MISSING) & (nodes[name].positions_in(table) != MISSING)
        below = Message(
            "denominator: all rows with a value of {name} ({count:,})",
            name=name,
            count=int(present.sum()),
        )
        above = Message(
            "numerator: those of class {label} with {name} = {value} ({count:,})",
            label=label,
            name=name,
            value=value,
            count=int(rows.above.rows.sum()),
        )
        return RowsBehind(MarkedRows(present, below), MarkedRows(rows.above.rows, above))

    def discriminant(self, label: object, *, against: object) -> Discriminant:
        raise InputError(
            Message("AODE adds products up, so it has no such equation. Use Naive Bayes.")
        )
