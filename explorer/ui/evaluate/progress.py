"""Cross-validate a stage at a time, so that the quick models show first."""

import time
from dataclasses import dataclass, field
from functools import cached_property

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.locales import _
from explorer.models.core.losses import Losses
from explorer.models.evaluation.compared import COMPARED
from explorer.models.evaluation.costs import Cost, cost_of
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.reasons import Reasons, reasons_for
from explorer.models.evaluation.scores import Scores
from explorer.models.evaluation.verdict import Verdict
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


def begun(session: Session, bar: DeltaGenerator) -> Results:
    """Cross-validate Naive Bayes, and any other models that finish before the first draw is due."""
    results = finished_results(session)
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
    bar.progress(evaluation.folds_done / evaluation.fold_count, _("Cross-validating…"))
    evaluation.step()


def finished_results(session: Session) -> Results:
    """Return the cached results, or start again if the table, seed or options have changed."""
    lesson, cached = session.lesson, session.view(_CachedResults)
    last = cached.results and cached.results.evaluation
    if last and (last.data, last.seed) == (lesson.data, lesson.evaluation.seed):
        if last.options != lesson.options:
            cached.results = Results(last.under(lesson.options))
    else:
        session.model()  # so that a table that cannot be fitted says why
        run = workers.for_table(lesson.data.table)
        cached.results = Results(
            Evaluation.dealt(lesson.data, lesson.options, lesson.evaluation.seed, run)
        )
    assert cached.results
    return cached.results
