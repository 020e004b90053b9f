"""The confusion matrix, the rows in a chosen cell, and the working for a chosen row."""

from functools import partial

import streamlit as st
from htpy import Node, b, p

from explorer.figures import numbers, remarks
from explorer.figures.actions import Action
from explorer.figures.working import WorkingView, leading_classes, working
from explorer.lesson.evaluation import EvaluationSettings
from explorer.locales import _
from explorer.models.classifiers.choice import GAUSSIAN
from explorer.models.classifiers.insight import pushes
from explorer.models.evaluation.scores import Scores
from explorer.ui.evaluate.figures import mistakes as figures
from explorer.ui.runtime.components import html
from explorer.ui.session import Session

FEW_FACTORS = 8


def mistakes(session: Session, scores: Scores) -> None:
    cell, first_listed, row = selection(session.lesson.evaluation, scores)
    left, right = st.columns(2, gap="medium")
    rows: Node = p(".aside")[_("Choose a count to list its rows, and a row to see its arithmetic.")]
    if cell:
        rows = figures.cell_rows(scores, cell, first_listed, row)
    with left:
        content = [figures.confusion(scores, cell), rows]
        html(session, "confusion", content, partial(_act, session))
    with right:
        if row is not None:
            html(session, "judged", row_working(scores, row))


def selection(
    settings: EvaluationSettings, scores: Scores
) -> tuple[tuple[int, int] | None, int, int | None]:
    """Return the chosen cell, the offset of its list and the chosen row, valid for these scores."""
    rows = scores.rows_in(*settings.cell).tolist() if settings.cell else []
    if not rows:
        return None, 0, None
    first_listed = settings.listed if settings.listed < len(rows) else 0
    row = settings.row if settings.row in rows else rows[first_listed]
    return settings.cell, first_listed, row


def _act(session: Session, action: Action) -> None:
    match action:
        case ["cell", str(true), str(predicted)]:
            session.change(EvaluationSettings, cell=(int(true), int(predicted)), listed=0, row=None)
        case ["list", str(start)]:
            session.change(EvaluationSettings, listed=int(start))
        case ["row", str(row)]:
            session.change(EvaluationSettings, row=int(row))


def row_working(scores: Scores, row: int) -> Node:
    """Show how a row was classified by the model of the fold that held it out."""
    evaluation = scores.evaluation
    fold = int(evaluation.folds[row])
    true = evaluation.labels[evaluation.y[row]]
    position = int(evaluation.rows[row])
    title = _(
        "Row {row:,}, of class {label}, as fold {fold} judged it",
        row=position + 1,
        label=true,
        fold=fold + 1,
    )
    model = evaluation.model(scores.key, fold)
    if model is None:
        return [p[b[title]], remarks.notice(_(scores.answers.failure or ""))]
    answer = model.explain(evaluation.data.row(position))
    hues = [evaluation.labels.index(label) for label in model.classes]
    ranked = sorted(model.classes, key=lambda label: -answer.log_joint[label])
    rival = true if true in ranked[1:] else ranked[1]
    contributions = pushes(model, answer, ranked[0], rival)
    by_strength = sorted(filter(None, contributions), key=lambda name: -abs(contributions[name]))
    strongest = set(by_strength[:FEW_FACTORS])
    joint = scores.key in GAUSSIAN
    shown = [name for name in model.features if joint or name in strongest]
    symbols = numbers.symbols(evaluation.data.features)
    view = WorkingView(answer, symbols, shown, leading_classes(answer), choosable=False, hues=hues)
    sides = (evaluation.labels.index(label) for label in (ranked[0], rival))
    chained = any(len(term.given) > 1 and not (term.summed or term.parts) for term in answer.terms)
    direct = _("Logistic regression learns p(y|x) directly, so it has no product to show.")
    return [
        p[b[title]],
        [p(".note")[direct], figures.posteriors(answer, view.classes, hues)]
        if scores.key == "logistic"
        else working(view),
        figures.push_bars(contributions, answer, evaluation.labels, *sides),
        chained and p(".note")[_("Here each push is given the columns before it in the table.")],
        remarks.notes(answer.notes),
    ]
