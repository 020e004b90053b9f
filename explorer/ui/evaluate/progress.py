"""Test the models a stage at a time, so that the quick models show first."""

import time
from dataclasses import dataclass, field
from functools import cached_property

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.errors import InputError
from explorer.locales import Message, _
from explorer.models.core.losses import Losses
from explorer.models.evaluation import splits
from explorer.models.evaluation.compared import COMPARED
from explorer.models.evaluation.costs import Cost, cost_of
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.reasons import Reasons, reasons_for
from explorer.models.evaluation.scores import Scores
from explorer.models.evaluation.verdict import Verdict
from explorer.tables.new_rows import prepared
from explorer.ui.runtime import workers
from explorer.ui.session import Session, TableView

FIRST_DRAW_SECONDS = 0.6  # after which the page is drawn with the finished models


@dataclass
class Results:
    """The scores, verdict and costs of one evaluation, cached as its models finish."""

    evaluation: Evaluation
    _scores: dict[str, Scores] = field(default_factory=dict)
    _costs: dict[tuple[str, Losses], Cost] = field(default_factory=dict)

    @property
    def scores(self) -> dict[str, Scores]:
        for key in self.evaluation.held_out.keys() - self._scores.keys():
            self._scores[key] = Scores.of(self.evaluation, key)
        return {key: self._scores[key] for key in COMPARED if key in self._scores}

    @cached_property
    def judgement(self) -> tuple[Verdict, Reasons]:
        verdict = Verdict.of(self.scores)
        return verdict, reasons_for(verdict)

    def costs(self, losses: Losses) -> dict[str, Cost]:
        """Return each model's cost under a loss matrix. Only the latest matrix is cached."""
        keys = [key for key, score in self.scores.items() if score.ran]
        self._costs = {
            (key, losses): self._costs.get((key, losses)) or cost_of(self.evaluation, key, losses)
            for key in keys
        }
        return {key: self._costs[key, losses] for key in keys}


@dataclass
class _CachedResults(TableView):
    results: Results | None = None
    test: object = None  # the table and the choice of rows that they are for


def begun(session: Session, bar: DeltaGenerator) -> Results:
    """Test Naive Bayes, and any other models that finish before the first draw is due."""
    results = current_results(session)
    start = time.monotonic()
    evaluation = results.evaluation
    while evaluation.waiting and (
        "nb" in evaluation.waiting or time.monotonic() - start < FIRST_DRAW_SECONDS
    ):
        _step(evaluation, bar)
    bar.empty()
    return results


def go_on(evaluation: Evaluation, bar: DeltaGenerator) -> None:
    """Finish the next stage, if there is one, and rerun to show it. Call this after drawing."""
    if stage := evaluation.stage:
        while evaluation.stage == stage:
            _step(evaluation, bar)
        st.rerun()


def _step(evaluation: Evaluation, bar: DeltaGenerator) -> None:
    bar.progress(evaluation.folds_done / evaluation.fold_count, _("Testing the models…"))
    evaluation.step()


def current_results(session: Session) -> Results:
    """Return the results so far. Begin again if the table or the rows to test have changed."""
    lesson, cached = session.lesson, session.view(_CachedResults)
    settings, rows = lesson.evaluation, len(lesson.data.table)
    choices = {
        "folds": settings.seed,
        "last": settings.last_rows_of(rows),
        "file": lesson.to_predict,
    }
    test = lesson.data, settings.method, choices[settings.method]
    if not cached.results or cached.test != test:
        session.model()  # so that a table that cannot be fitted says why
        run = workers.for_table(lesson.data.table)
        evaluation = Evaluation.dealt(
            lesson.data, lesson.options, settings.seed, run, _split(session)
        )
        cached.results, cached.test = Results(evaluation), test
    elif cached.results.evaluation.options != lesson.options:
        cached.results = Results(cached.results.evaluation.under(lesson.options))
    return cached.results


def _split(session: Session) -> splits.Split:
    data, settings, file = session.lesson.data, session.lesson.evaluation, session.lesson.to_predict
    if settings.method == "folds":
        return splits.every_row(data)
    if settings.method == "last":
        return splits.last_rows(data, settings.last_rows_of(len(data.table)))
    if not file:
        raise InputError(
            Message("Open the second file under “3. Predict new rows”. It needs the true classes.")
        )
    return splits.other_rows(data, session.remember(prepared, file, data).table)
