"""Where the chosen model errs, one section at a time."""

from contextlib import suppress
from functools import partial

import streamlit as st
from htpy import h2, h3, p

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.lesson import Lesson
from explorer.lesson.evaluation import EvaluationSettings, Section
from explorer.locales import _
from explorer.models.classifiers.choice import MODELS
from explorer.models.classifiers.insight import bits
from explorer.models.evaluation.scores import Scores
from explorer.ui.controls import layout, losses
from explorer.ui.controls.plot import plot
from explorer.ui.evaluate.figures import charts, comparison
from explorer.ui.evaluate.figures.costs import cost_table
from explorer.ui.evaluate.mistakes import mistakes
from explorer.ui.evaluate.progress import Results
from explorer.ui.runtime.components import html
from explorer.ui.session import Session


def show(session: Session, results: Results) -> None:
    key, section = session.lesson.options.model, session.lesson.evaluation.section
    html(session, "erring", h2[_("2. See where {model} errs", model=_(MODELS[key]))])
    titles: dict[Section, str] = {
        "errors": _("Confusion matrix"),
        "confidence": _("Calibration"),
        "columns": _("Features"),
        "losses": _("Losses"),
        "figures": _("All figures"),
    }
    layout.section_picker(session, titles, section, partial(_open, session))
    chosen = results.scores.get(key)
    if section == "columns":
        _features(session, results)
    elif section == "losses":
        _losses(session, results)
    elif section == "figures":
        html(session, "figures", comparison.contest(results.scores, results.evaluation))
    elif not (chosen and chosen.ran):
        reason = chosen.answers.failure if chosen else None
        html(
            session,
            "untested",
            remarks.notice(_(reason or "") or _("Testing the models…"), tone="change"),
        )
    elif section == "confidence":
        _calibration(session, chosen, results.scores["nb"])
    else:
        mistakes(session, chosen)
        if key in ("gda", "qda"):  # which leave out word columns, and rows with a gap
            _left_out(session)


def _left_out(session: Session) -> None:
    with suppress(InputError):  # the whole table may fail where the rows that were trained on fit
        html(session, "left-out", remarks.notes(session.chosen_model().notes))


def _open(session: Session, section: Section) -> None:
    session.change(EvaluationSettings, section=section)


def _losses(session: Session, results: Results) -> None:
    typed, labels = session.lesson.losses, results.evaluation.labels
    losses.editor(session, "losses", typed, labels, lambda new: session.change(Lesson, losses=new))
    if matrix := session.lesson.losses_for(labels):
        html(session, "costs", cost_table(results.costs(matrix), matrix))


def _calibration(session: Session, chosen: Scores, naive: Scores) -> None:
    said = comparison.calibration_sentence(chosen)
    how = _("Below the diagonal, a model is overconfident. Larger dots hold more rows.")
    html(session, "trust", [p[said], p(".aside")[how]])
    compared = dict.fromkeys([naive, chosen])  # more lines would hide one another
    plot("calibration", charts.calibration(compared), said)
    how = _("Each class against the rest, as the threshold moves. An area (AUC) of 0.5 is chance.")
    html(session, "ranking", [h3[_("ROC curve")], p(".aside")[how]])
    plot("roc", charts.roc(chosen), how)


def _features(session: Session, results: Results) -> None:
    with st.spinner(_("Testing the models…")):
        alone, by_alpha = results.evaluation.accuracy_alone, results.evaluation.accuracy_by_alpha
    html(session, "evidence", comparison.evidence(bits(session.model()), alone))
    title = _("Accuracy of Naive Bayes against α")
    why = comparison.alpha_effect(session.model(), by_alpha)
    html(session, "alphas", [h3[title], bool(why) and p(".aside")[why]])
    if by_alpha:
        plot("by-alpha", charts.by_alpha(by_alpha), title)
