"""The models compared on top; below it, one section at a time."""

from functools import partial

import streamlit as st
from htpy import h2, p

from explorer.errors import InputError
from explorer.figures.actions import Action
from explorer.figures.charts import PENS
from explorer.lesson import Lesson
from explorer.lesson.evaluation import EvaluationSettings
from explorer.lesson.given import GivenSettings
from explorer.locales import _
from explorer.models.classifiers.choice import MODELS, choosing
from explorer.models.classifiers.insight import bits
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.scores import Scores
from explorer.ui.controls import losses, smoothing
from explorer.ui.controls.checkup import checkup
from explorer.ui.controls.plot import plot
from explorer.ui.controls.sources import problem, target_picker
from explorer.ui.controls.widgets import menu, seed, switch
from explorer.ui.evaluate import progress
from explorer.ui.evaluate.figures import charts
from explorer.ui.evaluate.figures import comparison as figures
from explorer.ui.evaluate.figures.costs import cost_table
from explorer.ui.evaluate.figures.verdict import verdict_of
from explorer.ui.evaluate.mistakes import mistakes
from explorer.ui.evaluate.predicting import predicting
from explorer.ui.evaluate.progress import Results
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.session import Session

TELLING_SAMPLE = "breast_cancer"  # on which the models differ by more than chance


def show(session: Session) -> None:
    with st.sidebar:
        target_picker(session)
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
    bar = st.empty()
    try:
        results = progress.begun(session, bar)
        scores, evaluation = results.scores, results.evaluation
        explaining = session.lesson.options.model
        in_use = explaining if session.lesson.evaluation.model in ("", explaining) else None
        verdict = None if evaluation.waiting else verdict_of(*results.judgement, in_use)
        html(
            session,
            "contest",
            [verdict, figures.contest(scores, evaluation)],
            partial(_act, session),
        )
        _costs(session, results)
        _section(session, scores)
        progress.go_on(evaluation, bar)
    except InputError as error:
        notice(session, "unfitted", error.message, tone="change")


def _act(session: Session, action: Action) -> None:
    match action:
        case ["sample"]:
            session.set(session.lesson.with_sample(TELLING_SAMPLE))
        case ["use", name]:
            [key] = [key for key in MODELS if key == name]
            session.change(Lesson, options=choosing(session.lesson.options, key))
            session.change(EvaluationSettings, model="", cell=None, row=None)
        case ["working"]:
            session.change(GivenSettings, on=False)
            session.destination = ""


def _section(session: Session, scores: dict[str, Scores]) -> None:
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


def _costs(session: Session, results: Results) -> None:
    typed, labels = session.lesson.losses, results.evaluation.labels
    left, right = st.columns(2, gap="medium")
    with left:
        losses.section(
            session, "losses", typed, labels, lambda new: session.change(Lesson, losses=new)
        )
    with right:
        if matrix := session.lesson.losses_for(labels):
            html(session, "costs", cost_table(results.costs(matrix), matrix))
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
    key = next(k for k in (settings.model, session.lesson.options.model, "nb") if k in models)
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
            with st.container(key="inline-model", width=300):
                menu(_("Model"), models, bind(session, "model", key, picked))
    return scores[key]


def _confidence(session: Session, chosen: Scores, scores: dict[str, Scores]) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        how = _(
            "Below the diagonal, a model claims more than it delivers. Larger dots hold more rows."
        )
        html(session, "trust", [h2[_("Calibration")], p[figures.trust(chosen)], p(".aside")[how]])
        compared = dict.fromkeys([scores["nb"], chosen])  # more lines would hide one another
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
