"""Predict the rows of a second file, or the rows whose class is empty."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

import numpy as np
import streamlit as st
from htpy import h2, p

from explorer.errors import InputError
from explorer.figures import checkup as figure
from explorer.figures.actions import Action, act
from explorer.lesson import Lesson
from explorer.lesson.evaluation import EvaluationSettings
from explorer.locales import Message, _
from explorer.models.classifiers.choice import MODELS
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import MODEL_NAMES, Options
from explorer.models.evaluation.predictions import Deciding, Predictions, predict, predict_own_rows
from explorer.tables.column import MISSING
from explorer.tables.dataset import Dataset
from explorer.tables.files.reading import read
from explorer.tables.files.saved_formats import predictions_format
from explorer.tables.files.writing import apostrophe_note, csv_pieces
from explorer.tables.new_rows import (
    TO_PREDICT,
    FileToPredict,
    NewRows,
    decimal_mark,
    prepared,
    read_to_predict,
)
from explorer.ui.controls.checkup import format_asked_for
from explorer.ui.controls.sources import file_picker, refusal, refused_beside
from explorer.ui.controls.widgets import checkbox
from explorer.ui.evaluate.figures.predictions import preview
from explorer.ui.evaluate.figures.verdict import better_model
from explorer.ui.evaluate.progress import Results
from explorer.ui.runtime import workers
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session

PICKER = "second"


@dataclass
class _CheckupDetails:
    is_open: bool = False


def predicting(
    session: Session, results: Results | None, on_action: Callable[[Action], None]
) -> None:
    """Draw the file picker, and the chosen model's predictions. `on_action` is the page's."""
    lesson, file = session.lesson, session.lesson.to_predict
    html(session, "predicting", h2[_("3. Predict new rows")])
    with st.container(horizontal=True, vertical_alignment="center", key="to-predict"):
        with st.container(width=170):
            file_picker(session, PICKER, _("A file of rows to predict"), partial(_open, session))
        if file:
            st.button(_("Close this file"), on_click=partial(_close, session))
    refusal(session, PICKER)
    rows = session.remember(prepared, file, lesson.data) if file else None
    if file and rows:
        panel = figure.of_a_file(file.reading, rows.report, session.view(_CheckupDetails).is_open)
        html(session, "second-form", panel, partial(_act, session))
    saving = st.container(horizontal=True, vertical_alignment="center")
    if found := _show_predictions(session, rows, results, on_action):
        with saving:
            _saving(session, found)


def _show_predictions(
    session: Session,
    rows: NewRows | None,
    results: Results | None,
    on_action: Callable[[Action], None],
) -> Predictions | None:
    lesson, file, key = session.lesson, session.lesson.to_predict, session.lesson.options.model
    if not file and not (lesson.data.y == MISSING).any():
        invitation = _("Open a file with the same column names, or add rows with no class.")
        if lesson.evaluation.method == "file":
            invitation = _("Open a file with the same column names, the class among them.")
        html(session, "predictions", p[invitation])
        return None
    try:
        losses = lesson.losses_for(session.model().classes)
        deciding = Deciding(losses, _("decision")) if losses else None
        reason = _("reason") if lesson.evaluation.with_reasons else None
        asked = session.chosen_model, lesson.data, lesson.options, file, rows
        found = session.remember(_predictions, *asked, _("prediction"), _("row"), deciding, reason)
    except InputError as error:
        notice(session, "predictions", error.message, tone="change")
        return None
    verdict = results.judgement[0] if results and not results.evaluation.waiting else None
    can_test = found.score[1] > 1 and lesson.evaluation.method != "file"
    content = [
        better_model(verdict, key) if verdict else None,
        preview(
            found, _(MODELS[key]), file.name if file else _("the rows with no class"), not file
        ),
        can_test and p[act(".link", "test on file")[_("Test every model on this file")]],
    ]
    html(session, "predictions", content, on_action)
    return found


def _saving(session: Session, found: Predictions) -> None:
    def explained(is_on: bool) -> None:
        session.change(EvaluationSettings, with_reasons=is_on)

    lesson, file = session.lesson, session.lesson.to_predict
    stem = PurePath(file.name).stem if file else lesson.data.source.stem
    model = next(name for name, key in MODEL_NAMES.items() if key == lesson.options.model)
    name, text = f"{stem}-predictions-{model}.csv", partial(_csv, found, lesson.data, file)
    save_button(_("Save the predictions"), "save", name, text, type="primary")
    binding = bind(session, "reasons", lesson.evaluation.with_reasons, explained)
    checkbox(_("Add each row's three strongest factors"), binding)
    if note := apostrophe_note(found.table):
        html(session, "predictions-apostrophes", p(".note")[_(note)])


def _csv(found: Predictions, data: Dataset, file: FileToPredict | None) -> Iterator[str]:
    reading = file.reading if file else None
    return csv_pieces(found.table, predictions_format(found.table, found.given, data, reading))


def _open(session: Session, name: str, content: bytes) -> None:
    asked = TO_PREDICT.changed({"language": session.language})
    mark = decimal_mark(session.lesson.data)
    reading = workers.for_file(content)(read_to_predict, content, asked, mark)
    session.change(Lesson, to_predict=FileToPredict(name, reading))


def _close(session: Session) -> None:
    close = partial(session.change, Lesson, to_predict=None)
    session.delete(Message("Closed the file to predict."), close)


def _act(session: Session, action: Action) -> None:
    """Apply an action from the check-up of the file to predict."""
    file = session.lesson.to_predict
    if file is None:
        return
    findings = session.remember(prepared, file, session.lesson.data).report
    if action == ["details"]:
        session.view(_CheckupDetails).is_open = not session.view(_CheckupDetails).is_open
    elif file_format := format_asked_for(file.reading, findings, action):
        content = file.reading.content
        with refused_beside(session, PICKER):
            file = replace(file, reading=workers.for_file(content)(read, content, file_format))
    elif action[0] == "fix":
        file = replace(file, fixed=(*file.fixed, str(action[1])))
    elif action[0] == "dismiss":
        keys = [key for finding in findings if finding.key == action[1] for key in finding.keys]
        file = replace(file, dismissed=(*file.dismissed, *keys))
    session.change(Lesson, to_predict=file)


def _predictions(
    fit: Callable[[], Classifier],
    data: Dataset,
    _options: Options,  # on which the fit depends, so the result is remembered under them
    file: FileToPredict | None,
    rows: NewRows | None,
    heading: str,
    numbering: str,
    deciding: Deciding | None,
    reason: str | None,
) -> Predictions:
    """Predict the file's rows or, without a file, the table's rows that have no class."""
    if file and rows:
        places = file.reading.written_positions()[rows.table.index]
        written = file.reading.as_written()
        found = predict(fit(), rows.table, written, places, heading, deciding, reason)
        notes = [*rows.notes, *found.notes]  # a wrong unit spoils every row, so it comes first
        return replace(found, notes=notes, row_numbers=file.reading.row_numbers[rows.table.index])
    unlabelled = np.flatnonzero(data.y == MISSING)
    numbers = data.row_numbers(unlabelled)
    return predict_own_rows(
        fit(), data.table, unlabelled, numbers, heading, numbering, deciding, reason
    )
