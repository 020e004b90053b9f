"""Predict the rows of a second file, or the rows whose class is empty."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

import numpy as np
import streamlit as st
from htpy import p

from explorer.errors import InputError
from explorer.figures import checkup as figure
from explorer.figures.actions import Action
from explorer.lesson import Lesson
from explorer.locales import Message, _
from explorer.models.core.options import Options
from explorer.models.evaluation.compared import fit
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
from explorer.ui.evaluate.figures.predictions import preview
from explorer.ui.runtime import workers
from explorer.ui.runtime.components import html, notice
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session

PICKER = "second"


@dataclass
class _CheckupDetails:
    is_open: bool = False


def predicting(session: Session, key: str) -> None:
    """Draw the file picker, and the predictions of the model `key` with a button to save them."""
    lesson, file = session.lesson, session.lesson.to_predict
    left, right = st.columns([1, 3], gap="medium")
    with left:
        file_picker(session, PICKER, _("A file of rows to predict"), partial(_open, session))
        if file:
            st.button(_("Close this file"), on_click=partial(_close, session), width="stretch")
    rows = file and session.remember(prepared, file, lesson.data)
    with right:
        refusal(session, PICKER)
        if file and rows:
            panel = figure.of_a_file(
                file.reading, rows.report, session.view(_CheckupDetails).is_open
            )
            html(session, "second-form", panel, partial(_act, session))
        try:
            losses = lesson.losses_for(session.model().classes)
            deciding = Deciding(losses, _("decision")) if losses else None
            asked = lesson.data, lesson.options, key, file, rows, _("prediction"), _("row")
            predictions = session.remember(_predictions, *asked, deciding)
        except InputError as error:
            notice(session, "predictions", error.message, tone="change")
            return
        source = file.name if file else _("the rows with no class")
        html(session, "predictions", preview(predictions, source, numbered=not file))
    with left:
        stem = PurePath(file.name).stem if file else lesson.data.source.stem
        text = partial(_csv, predictions, lesson.data, file)
        name = f"{stem}-predictions.csv"
        save_button(_("Save the predictions"), "save", name, text, type="primary", width="stretch")
        if note := apostrophe_note(predictions.table):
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
    data: Dataset,
    options: Options,
    key: str,
    file: FileToPredict | None,
    rows: NewRows | None,
    heading: str,
    numbering: str,
    deciding: Deciding | None,
) -> Predictions:
    """Predict the file's rows or, without a file, the table's rows that have no class."""
    model = fit(key, data, options)
    if file and rows:
        places = file.reading.written_positions()[rows.table.index]
        found = predict(model, rows.table, file.reading.as_written(), places, heading, deciding)
        notes = [*rows.notes, *found.notes]  # a wrong unit spoils every row, so it comes first
        return replace(found, notes=notes, row_numbers=file.reading.row_numbers[rows.table.index])
    unlabelled = np.flatnonzero(data.y == MISSING)
    if not len(unlabelled):
        raise InputError(
            Message(
                "Every row has a class. Upload a file with the same column names, or add "
                "rows and leave their class empty."
            )
        )
    return predict_own_rows(
        model, data.table, unlabelled, data.row_numbers(unlabelled), heading, numbering, deciding
    )
