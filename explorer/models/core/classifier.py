"""A generative classifier models p(x, y) as the prior p(y) times factors."""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio, amount, exact_alpha
from explorer.models.core.answer import Answer, Number, Term, multiply, normalise
from explorer.models.core.classes import Prior, chosen_values, class_values, rows_behind_prior
from explorer.models.core.decision import decide
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.factor import Factor, MarkedRows, Query, RowsBehind
from explorer.models.core.input_space import InputSpace
from explorer.models.core.losses import Loss, Losses
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import (
    GIVEN,
    SHARE,
    WorkedStep,
    counted,
    looked_up,
    posterior_of,
    product_of,
    smoothing_mistakes,
)
from explorer.tables.cells import Floats, tidy_one
from explorer.tables.column import MISSING, Ints
from explorer.tables.findings import warn
from explorer.tables.frames import check_cells, misnamed
from explorer.tables.kinds import reading_numbers
from explorer.tables.scales import Scale, another_unit, rescaled
from explorer.tables.table import Table, abbreviated_list, no_such_column
from explorer.tables.weights import weighted, weights_of

if TYPE_CHECKING:
    from explorer.models.factors.categorical import CategoricalFactor


@dataclass(frozen=True, eq=False)
class Classifier:
    """A fitted or given model: a prior over the classes, and factors that make p(x|y)."""

    target: str
    kinds: dict[str, str]
    prior: Prior = field(repr=False)
    factors: tuple[Factor, ...] = field(repr=False)
    notes: tuple[Message, ...] = field(repr=False)
    alpha: Fraction = Fraction(0)
    smooth_prior: bool = False
    scales: Mapping[str, Scale] = field(default_factory=dict, repr=False, kw_only=True)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.prior.labels

    @property
    def features(self) -> list[str]:
        return list(self.by_column)

    @property
    def features_in_use(self) -> list[str]:
        """The features that can change an answer."""
        used = (factor for factor in self.factors if not factor.is_skipped(self.alpha))
        return [name for factor in used for name in factor.columns]

    @property
    def by_column(self) -> dict[str, Factor]:
        return {name: factor for factor in self.factors for name in factor.columns}

    @cached_property
    def prior_term(self) -> Term:
        return self.prior.term(self.alpha if self.smooth_prior else Fraction(0))

    @property
    def log_prior(self) -> Floats:
        return np.array(self.prior_term.logs)

    @property
    def counted(self) -> "dict[str, CategoricalFactor]":
        """Return the frequency table of each column that has one."""
        tables = (factor.frequency_table for factor in self.factors)
        return {table.name: table for table in tables if table}

    def smoothed(self, alpha: float | Fraction, smooth_prior: bool) -> Self:
        """Return the same counts under other smoothing. Nothing is refitted."""
        return replace(self, alpha=exact_alpha(alpha), smooth_prior=bool(smooth_prior))

    def assuming(self, prior: str | Mapping[Any, object] | None) -> Self:
        """Return the same likelihoods under a uniform or a given prior. None changes nothing."""
        return replace(self, prior=self.prior.assuming(prior))

    def in_terms_of(self, table: Table) -> Self:
        """Record the training table's original class values and its units in the model."""
        prior = replace(self.prior, values=class_values(table[self.target], self.classes))
        scales = {name: Scale.of(table[name]) for name in reading_numbers(self.kinds)}
        return replace(self, prior=prior, scales=scales)

    def explain(self, query: "Mapping[Any, object] | pd.Series[Any]") -> Answer:
        """Answer one query, with the working. A feature that is left out, or None, is unknown."""
        texts = {tidy_one(name): tidy_one(value) for name, value in query.items()}
        for name in texts:
            if name not in self.kinds and name != self.target:
                raise no_such_column(name, self.features)
        return self.answer(texts)

    def answer(self, query: Query) -> Answer:
        """Answer a query whose names and values are already tidy text."""
        notes = list(self.notes)
        terms = [self.prior_term, *self.likelihood_terms(query, notes)]
        return multiply(self.classes, terms, self.alpha, notes)

    def likelihood_terms(self, query: Query, notes: list[Message]) -> list[Term]:
        terms = (factor.term(query, self.alpha, notes) for factor in self.factors)
        return [term for term in terms if term]

    def error_rate(self) -> Number:
        """Return p(the decision is wrong), summed over every input of a model on categories."""
        return InputSpace.of(self).error_rate

    def expected_loss(self, loss: Loss) -> Number:
        """Return the expected loss of the least-risk action, summed over every input."""
        losses = Losses.of(loss, self.classes)
        return InputSpace.of(self).decisions(losses).expected_loss

    def classes_in(self, table: Table) -> Ints:
        """Return each training row's position in `classes`, or MISSING."""
        return weighted(table, weights_of(table, self.kinds))[self.target].categories.codes

    def classes_learnt_from(self, table: Table) -> Ints:
        """Return `classes_in`, with MISSING also for the rows that fitting left out."""
        return self.classes_in(table)

    def rows_behind(self, term: Term, label: str, table: Table) -> RowsBehind:
        """Find the training rows from which one class's value of a term was estimated."""
        if term.column is None and self.prior.given:
            said = Message("This prior is given, so no rows are behind it.")
            return RowsBehind(MarkedRows(np.zeros(len(table), bool), said))
        weights, y = weights_of(table, self.kinds), self.classes_learnt_from(table)
        in_class = y == self.classes.index(label)
        if term.column is None:
            rows = rows_behind_prior(label, in_class, y != MISSING)
        else:
            rows = self.rows_behind_likelihood(term, label, y, table)
        return rows if weights is None else rows.weighted(weights)

    def rows_behind_likelihood(self, term: Term, label: str, y: Ints, table: Table) -> RowsBehind:
        in_class = y == self.classes.index(label)
        return self.by_column[term.column or ""].rows_behind(term, label, in_class, table)

    def steps(self, answer: Answer) -> list[WorkedStep]:
        """List the steps of the calculation by hand: factors, products, then posteriors."""
        factors = self.by_column
        sizes = [amount(count) for count in self.prior.counts]
        steps, products, likelihoods = [], [], []
        for k, label in enumerate(self.classes):
            steps.append(self.prior_step(k))
            parts = [steps[-1].name]
            for term in answer.terms[1:]:
                given = ", ".join(f"{name}={value}" for name, value in term.given.items())
                name = f"p({given} | y={label})"
                steps += factors[term.column or ""].steps(name, term, k, label, sizes)
                parts.append(steps[-1].name)
            products.append(f"p(x, y={label})")
            likelihoods.append(parts[1:])
            hint = Message("Multiply all the factors, the first one too.")
            steps.append(product_of(products[-1], hint, parts, {"no prior": parts[1:]}))
        for label, joint, parts in zip(self.classes, products, likelihoods, strict=True):
            step = posterior_of(f"p(y={label} | x)", SHARE, joint, products)
            if len(parts) == 1:  # as in taking a test's sensitivity for the chance of being ill
                mistakes = dict(step.mistakes)
                mistakes["conditional reversed"] = itemgetter(parts[0])
                step = replace(step, mistakes=mistakes, uses=(*step.uses, *parts))
            steps.append(step)
        return steps

    def prior_step(self, k: int) -> WorkedStep:
        name, ratio = f"p(y={self.classes[k]})", (self.prior_term.ratios or ())[k]
        plain = Ratio(amount(self.prior.counts[k]), amount(self.prior.counts.sum()))
        if self.prior.given and not plain.total:
            return looked_up(name, ratio)
        if self.prior.given:
            return counted(name, GIVEN, ratio, {"counted prior": plain})
        mistakes: dict[Mistake, Ratio] = {"equal priors": Ratio(1, len(self.classes))}
        if ratio.alpha:
            hint = Message("Add α to this class's rows, and α for each class to all the rows.")
            mistakes |= smoothing_mistakes(ratio)
            mistakes["unsmoothed prior"] = mistakes.pop("unsmoothed")
        else:
            hint = Message("Count this class's rows, and divide by all the rows.")
            mistakes["smoothed prior"] = replace(ratio, alpha=self.alpha)
        return counted(name, hint, ratio, mistakes)

    def discriminant(self, label: object, *, against: object) -> Discriminant:
        """Return ln p(x, label) − ln p(x, against), term by term."""
        a, b = self._position(label), self._position(against)
        prior = Discriminant(self.prior_term.logs[a] - self.prior_term.logs[b])
        return sum((factor.discriminant(a, b, self.alpha) for factor in self.factors), prior)

    def _position(self, label: object) -> int:
        if tidy_one(label) not in self.classes:
            raise InputError(
                Message(
                    "There is no class “{label}”. Choose from: {labels}.",
                    label=tidy_one(label),
                    labels=abbreviated_list(self.classes),
                )
            )
        return self.classes.index(tidy_one(label))

    def predict_proba(self, table: pd.DataFrame | Table) -> pd.DataFrame:
        """Return p(y|x) for every row, a column per class; NaN where there is no answer."""
        table = Table.of(table)
        posteriors = normalise(self._checked_log_joint(table))
        return pd.DataFrame(posteriors.T, table.index, list(self.classes), copy=False)

    def predict(self, table: pd.DataFrame | Table, *, loss: Loss | None = None) -> "pd.Series[Any]":
        """Return each row's class, or its action under a loss; missing on a tie or no answer."""
        table = Table.of(table)
        losses = None if loss is None else Losses.of(loss, self.classes)
        decided = decide(self._checked_log_joint(table), losses)
        values = self.prior.values
        if loss is not None:
            values = pd.Series(list(loss.actions if isinstance(loss, Losses) else loss.keys()))
        elif values is None:
            values = pd.Series(self.classes)
        return chosen_values(values, decided).set_axis(table.index).rename(self.target)

    def in_training_units(self, table: Table) -> Table:
        """Convert new rows' percentages to the training scale, and warn of any change of unit."""
        table, notes = rescaled(self.scales, table)
        for note in notes:
            warnings.warn(note, stacklevel=4)
        units = {name: table[name].unit for name in self.scales if name in table.columns}
        unlike = (another_unit(name, self.scales[name].unit, unit) for name, unit in units.items())
        warn(filter(None, unlike), stacklevel=4)
        return table

    def _checked_log_joint(self, table: Table) -> Floats:
        check_cells(table, self.features)
        log_joint = self.log_joint(self.in_training_units(table))
        for doubt in misnamed(table, self.features, known=[*self.kinds, self.target]):
            warnings.warn(doubt, stacklevel=3)
        return log_joint

    def log_joint(self, table: Table) -> Floats:
        """Return log p(x, y), with classes in rows."""
        if self.factors and not any(name in table.columns for name in self.features):
            raise InputError(
                Message(
                    "The table has none of the model's columns. Name them as in: {names}.",
                    names=abbreviated_list(self.features),
                )
            )
        log_joint = np.repeat(self.log_prior[:, None], len(table), axis=1)
        self.add_likelihoods(table, log_joint)
        return log_joint

    def add_likelihoods(self, table: Table, log_joint: Floats) -> None:
        """Add each row's log p(x|y) to `log_joint`, in place."""
        for factor in self.factors:
            factor.add_logs(table, self.alpha, log_joint)

    def factor_logs(self, table: Table) -> Iterator[tuple[tuple[str, ...], Floats]]:
        """Yield each factor's columns, and what it adds to every row's log p(x, y)."""
        for factor in self.factors:
            yield factor.columns, factor.logs_in(table, self.alpha, len(self.classes))

    def logs_lost_by_column(self, table: Table) -> Iterator[tuple[tuple[str, ...], Floats]]:
        """Do the job of `factor_logs` where columns have no factors of their own.

        Yield each column, and how much every row's log p(x, y) changes when it becomes known.
        """
        given = [name for name in self.features if name in table.columns]
        whole = self.log_joint(table)
        for name in given:
            without = np.repeat(self.log_prior[:, None], len(table), axis=1)
            if len(given) > 1:
                self.add_likelihoods(table.select([n for n in given if n != name]), without)
            with np.errstate(invalid="ignore"):
                lost = whole - without
            yield (name,), lost
