"""What Priors shows of a lesson: its model, curves and draws. The export shows the same."""

from dataclasses import dataclass
from functools import cached_property

from htpy import Node

from explorer.figures import numbers, remarks
from explorer.figures.working import WorkingView, leading_classes
from explorer.lesson import Lesson
from explorer.locales import Message
from explorer.models.classifiers.insight import term_of
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Answer
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.priors.dirichlet import PosteriorDraws, as_if, posterior_draws, rows_to_feed
from explorer.ui.controls import query
from explorer.ui.priors import figures
from explorer.ui.session import Session

FEW_VALUES, FEW_CLASSES = 4, 3


def alpha_of(lesson: Lesson) -> float:
    """Return this page's α: its own, or else the first page's, with 1 in place of 0."""
    own = lesson.priors.alpha
    return float(own if own is not None else lesson.options.alpha or 1)


@dataclass(frozen=True)
class Shown:
    """Naive Bayes on the rows in use, smoothed by this page's α, and its answer."""

    lesson: Lesson
    model: NaiveBayes
    answer: Answer
    problems: list[Node]  # with the query
    columns: list[str]  # those on show
    rows: int
    every_row: int

    @staticmethod
    def of(session: Session) -> "Shown":
        lesson, settings = session.lesson, session.lesson.priors
        every_row = rows_to_feed(session.counts(), lesson.data.table)
        rows = every_row if settings.rows is None else min(settings.rows, every_row)
        counted = as_if(session.model(), lesson.data.table, rows, 10 if settings.tenfold else 1)
        model = counted.smoothed(alpha_of(lesson), lesson.options.smooth_prior)
        asked, problems = query.answerable(session, model)
        columns = query.columns_on_show(session, model)
        return Shown(lesson, model, model.explain(asked), problems, columns, rows, every_row)

    @property
    def uncertain(self) -> dict[str, CategoricalFactor]:
        """The counted columns that have more than one value."""
        return {name: f for name, f in self.model.counted.items() if len(f.values) > 1}

    @property
    def factor(self) -> CategoricalFactor | None:
        """The column whose curves are drawn. At α = 0 there is no proper prior, and so none."""
        uncertain = self.uncertain
        if not uncertain or not self.model.alpha:
            return None
        asked = (name for name in uncertain if name in self.answer.given)
        names = [self.lesson.priors.column, *asked, *uncertain]
        return next(uncertain[name] for name in names if name in uncertain)

    @property
    def working(self) -> WorkingView:
        symbols, classes = numbers.symbols(self.lesson.data.features), leading_classes(self.answer)
        return WorkingView(self.answer, symbols, self.columns, classes, choosable=False)

    @cached_property
    def draws(self) -> PosteriorDraws | None:
        """Draws of the winning class's posterior, or None if nothing in it is uncertain."""
        answer = self.answer
        if answer.best and any(ratio.alpha for term in answer.terms for ratio in term.ratios or ()):
            return posterior_draws(answer, answer.best[0], self.lesson.priors.seed)
        return None

    def query_curves(self, factor: CategoricalFactor) -> Node:
        """Draw the curves of the query's value or, if it has none, of the most informative."""
        return self._curves(factor, 1)

    def column_curves(self, factor: CategoricalFactor) -> Node:
        """Draw the curves of a column's values, and say if some are left out."""
        notes = []
        if len(factor.values) > FEW_VALUES and self._asked(factor):
            notes.append(Message("Only the query's value and the most informative ones are shown."))
        elif len(factor.values) > FEW_VALUES:
            notes.append(Message("Only the most informative values are shown."))
        if len(self.model.classes) > FEW_CLASSES:
            notes.append(Message("Only the likeliest classes are shown."))
        return [self._curves(factor, FEW_VALUES), remarks.notes(notes)]

    def _asked(self, factor: CategoricalFactor) -> str | None:
        term = term_of(self.answer, factor.name)
        return term.given[factor.name] if term else None

    def _curves(self, factor: CategoricalFactor, most: int) -> Node:
        model, asked = self.model, self._asked(factor)
        first = [factor.position(asked)] if asked else []
        ranked = list(dict.fromkeys(first + factor.telling_values().tolist()))
        classes = leading_classes(self.answer, FEW_CLASSES)
        cells = [
            (factor.values[v], k, model.classes[k], factor.likelihoods(v, model.alpha)[k])
            for v in sorted(ranked[:most])
            for k in classes
        ]
        return figures.parameters(factor.name, cells, asked, len(classes))

    def held(self) -> list[Message]:
        """Say which features the draws do not vary, and what fewer rows do not change."""
        notes, data = [], self.lesson.data
        if self.rows < self.every_row:
            notes.append(
                Message("Only the counted likelihoods use fewer rows. The rest use them all.")
            )
        if any(term.is_density for term in self.answer.terms):
            notes.append(Message("Number columns are held at their estimates."))
        if data.columns_of("text") or data.columns_of("word"):
            notes.append(Message("Text is held at its estimates."))
        return notes

    def held_prior(self) -> list[Message]:
        """Say so if the draws do not vary p(y)."""
        if self.model.prior.given:
            return [Message("p(y) is given in the first page's options, so it is held fixed.")]
        if not self.model.smooth_prior:
            return [Message("p(y) is held fixed, unless the prior is smoothed too.")]
        return []
