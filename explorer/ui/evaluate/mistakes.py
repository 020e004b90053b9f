"""The confusion matrix, the rows in a chosen cell, and the working for a chosen row."""

from functools import partial
from typing import NamedTuple

from htpy import Node, b, p

from explorer.figures import numbers, remarks
from explorer.figures.actions import Action
from explorer.figures.contributions import waterfall
from explorer.figures.working import WorkingView, leading_classes, working
from explorer.lesson.evaluation import EvaluationSettings
from explorer.locales import _
from explorer.models.classifiers.choice import GAUSSIAN
from explorer.models.classifiers.contributions import pushes
from explorer.models.core.answer import Answer
from explorer.models.core.classifier import Classifier
from explorer.models.evaluation.scores import Scores
from explorer.ui.evaluate.figures import mistakes as figures
from explorer.ui.runtime.components import html
from explorer.ui.session import Session

FEW_FACTORS = 8


class Selection(NamedTuple):
    cell: tuple[int, int] | None = None
    first_listed: int = 0
    row: int | None = None


def mistakes(session: Session, scores: Scores) -> None:
    cell, first_listed, row = selection(session.lesson.evaluation, scores)
    rows: Node = p(".aside")[_("Choose a count to list its rows, and a row to see its working.")]
    if cell:
        rows = figures.cell_rows(scores, cell, first_listed, row)
    html(session, "confusion", [figures.confusion(scores, cell), rows], partial(_act, session))
    if row is not None:
        html(session, "judged", row_working(scores, row))


def selection(settings: EvaluationSettings, scores: Scores) -> Selection:
    """Return the chosen cell, the offset of its list and the chosen row, valid for these scores."""
    rows = scores.rows_in(*settings.cell).tolist() if settings.cell else []
    if not rows:
        return Selection()
    first_listed = settings.listed if settings.listed < len(rows) else 0
    row = settings.row if settings.row in rows else rows[first_listed]
    return Selection(settings.cell, first_listed, row)


def _act(session: Session, action: Action) -> None:
    match action:
        case ["cell", str(true), str(predicted)]:
            cell = int(true), int(predicted)
            chosen = None if cell == session.lesson.evaluation.cell else cell
            session.change(EvaluationSettings, cell=chosen, listed=0, row=None)
        case ["list", str(start)]:
            session.change(EvaluationSettings, listed=int(start))
        case ["row", str(row)]:
            session.change(EvaluationSettings, row=int(row))


def row_working(scores: Scores, row: int) -> Node:
    """Show how a row was classified by the model of the fold that held it out."""
    evaluation = scores.evaluation
    fold = int(evaluation.folds[row])
    true = evaluation.labels[evaluation.y[row]]
    number = int(evaluation.split.rows[row]) + 1
    title = _(
        "Row {row:,}, of class {label}, by a model that had not seen it", row=number, label=true
    )
    model = evaluation.model(scores.key, fold)
    if model is None:
        return [p[b[title]], remarks.notice(_(scores.answers.failure or ""))]
    query = evaluation.split.tested.row(row)
    answer = model.explain(query)
    hues = [evaluation.labels.index(label) for label in model.classes]
    shown = model.features if scores.key in GAUSSIAN else _strongest(model, answer)
    symbols = numbers.symbols(evaluation.data.features)
    view = WorkingView(answer, symbols, shown, leading_classes(answer), choosable=False, hues=hues)
    return [
        p[b[title]],
        waterfall(model, answer, query, true, hues),
        working(view),
        remarks.notes(answer.notes),
    ]


def _strongest(model: Classifier, answer: Answer) -> list[str]:
    """List the few columns that say most about the two likeliest classes, in the table's order."""
    best, second, *_others = sorted(model.classes, key=lambda label: -answer.log_joint[label])
    found = pushes(model, answer, best, second)
    by_strength = sorted(filter(None, found), key=lambda columns: -abs(found[columns]))
    names = {name for columns in by_strength[:FEW_FACTORS] for name in columns}
    return [name for name in model.features if name in names]
