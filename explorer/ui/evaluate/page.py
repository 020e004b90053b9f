"""The models compared on top; below it, one section at a time."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st
from htpy import h2, p

from explorer.errors import InputError
from explorer.figures.charts import PENS
from explorer.lesson import Lesson
from explorer.lesson.evaluation import EvaluationSettings
from explorer.locales import _
from explorer.models.classifiers.insight import bits
from explorer.models.core.losses import Losses
from explorer.models.evaluation.costs import Cost, costs
from explorer.models.evaluation.cross_validation import Evaluation, cross_validate
from explorer.models.evaluation.scores import Scores
from explorer.ui.controls import losses, smoothing
from explorer.ui.controls.checkup import checkup
from explorer.ui.controls.plot import plot
from explorer.ui.controls.sources import problem, table_source
from explorer.ui.controls.widgets import seed, switch
from explorer.ui.evaluate.figures import charts
from explorer.ui.evaluate.figures import comparison as figures
from explorer.ui.evaluate.figures.costs import cost_table
from explorer.ui.evaluate.mistakes import mistakes
from explorer.ui.evaluate.predicting import predicting
from explorer.ui.runtime import workers
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.session import Session, TableView


def show(session: Session) -> None:
    with st.sidebar:
        table_source(session)
        seed(
            bind(
                session,
                "seed",
                session.lesson.evaluation.seed,
                lambda s: session.change(EvaluationSettings, seed=s),
            )
        )
    problem(session)
    with st.container():  # always there, so that what follows keeps its place
        checkup(session)
    with smoothing.heading(_("How far can the answers be trusted?")):
        smoothing.alpha_slider(session)
    try:
        scores = _scores(session)
    except InputError as error:
        notice(session, "unfitted", error.message, tone="change")
        return
    html(session, "contest", [p(".verdict")[figures.meaning(scores)], figures.contest(scores)])
    _costs(session, scores["nb"].evaluation)

    chosen = _pickers(session, scores)
    match session.lesson.evaluation.section:
        case "errors":
            mistakes(session, chosen)
        case "confidence":
            _confidence(session, chosen, scores)
        case "columns":
            _columns(session, chosen.evaluation)
        case "predict":
            predicting(session, chosen.key)


@dataclass
class CrossValidated(TableView):
    asked: object = None  # the table, options and seed that the scores are for
    scores: dict[str, Scores] = field(default_factory=dict)  # by model
    costed: Losses | None = None  # the losses that the costs are for
    costs: dict[str, Cost] = field(default_factory=dict)


def _scores(session: Session) -> dict[str, Scores]:
    lesson, done, bar = session.lesson, session.view(CrossValidated), st.empty()
    asked = lesson.data, lesson.options, lesson.evaluation.seed
    if done.asked != asked:
        progress = partial(bar.progress, text=_("Cross-validating…"))
        progress(0.0)
        evaluation = cross_validate(*asked, progress, workers.for_table(lesson.data.table))
        done.scores = {key: Scores.of(evaluation, key) for key in evaluation.held_out}
        done.asked, done.costed = asked, None
        bar.empty()
    return done.scores


def _costs(session: Session, evaluation: Evaluation) -> None:
    typed, labels, done = session.lesson.losses, evaluation.labels, session.view(CrossValidated)
    left, right = st.columns(2, gap="medium")
    with left:
        losses.section(
            session, "losses", typed, labels, lambda new: session.change(Lesson, losses=new)
        )
    with right:
        if matrix := session.lesson.losses_for(labels):
            if done.costed != matrix:
                done.costs, done.costed = costs(evaluation, matrix), matrix
            html(session, "costs", cost_table(done.costs, matrix))
        elif unfinished := losses.unfinished(typed, labels):
            html(session, "costs", unfinished)


def _pickers(session: Session, scores: dict[str, Scores]) -> Scores:
    settings = session.lesson.evaluation

    def picked(key: str) -> None:
        session.change(EvaluationSettings, model=key, cell=None, row=None)

    sections = {
        "errors": _("Mistakes"),
        "confidence": _("Confidence"),
        "columns": _("Evidence"),
        "predict": _("Predict"),
    }
    models = {
        k: _(PENS[k].name) for k, s in scores.items() if k == "nb" or (s.ran and k != "commonest")
    }
    key = settings.model if settings.model in models else "nb"
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        switch(
            _("Panel"),
            sections,
            bind(
                session,
                "section",
                settings.section,
                lambda new: session.change(EvaluationSettings, section=new),
            ),
        )
        if settings.section != "columns" and len(models) > 1:
            switch(_("Model"), models, bind(session, "model", key, picked))
    return scores[key]


def _confidence(session: Session, chosen: Scores, scores: dict[str, Scores]) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        how = _(
            "Below the diagonal, a model claims more than it delivers. Larger dots hold more rows."
        )
        html(session, "trust", [h2[_("Calibration")], p[figures.trust(chosen)], p(".aside")[how]])
        compared = [score for key, score in scores.items() if score.ran and key != "commonest"]
        plot("calibration", charts.calibration(compared), figures.trust(chosen))
    with right:
        how = _(
            "Each class against the rest, as the threshold moves. An area (AUC) of 0.5 is chance."
        )
        html(session, "ranking", [h2[_("ROC curve")], p(".aside")[how]])
        plot("roc", charts.roc(chosen), how)


def _columns(session: Session, evaluation: Evaluation) -> None:
    with st.spinner(_("Cross-validating…")):
        alone, by_alpha = evaluation.accuracy_alone, evaluation.accuracy_by_alpha
    left, right = st.columns(2, gap="medium")
    with left:
        table = figures.evidence(bits(session.model()), alone)
        html(session, "evidence", [h2[_("Which columns carry the evidence")], table])
    with right:
        title = _("Accuracy of Naive Bayes against α")
        why = figures.alpha_effect(session.model(), by_alpha)
        html(session, "alphas", [h2[title], bool(why) and p(".aside")[why]])
        if by_alpha:
            plot("by-alpha", charts.by_alpha(by_alpha), title)
