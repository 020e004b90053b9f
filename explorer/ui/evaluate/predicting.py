"""Predict the rows of a second file, or the rows whose class is empty."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import Any

import numpy as np
import streamlit as st
from htpy import p

from explorer.errors import InputError
from explorer.figures.actions import Action
from explorer.figures.checkup import form_choices
from explorer.locales import Message, _
from explorer.models.core.options import Options
from explorer.models.evaluation.compared import fit
from explorer.models.evaluation.predictions import Predictions, predict
from explorer.tables.column import MISSING
from explorer.tables.dataset import Dataset
from explorer.tables.files.layout_issues import LAYOUT_CHECKS
from explorer.tables.files.reading import Reading, read
from explorer.tables.files.records import FileFormat
from explorer.tables.files.writing import csv_pieces
from explorer.tables.matching import matched
from explorer.ui.controls.sources import file_picker
from explorer.ui.evaluate.figures.predictions import preview
from explorer.ui.runtime import workers
from explorer.ui.runtime.components import html, notice
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session, TableView


@dataclass
class SecondFile(TableView):
    opened: tuple[str, Reading] | None = None  # with its name

    def close(self) -> None:
        self.opened = None


def predicting(session: Session, key: str) -> None:
    data, options = session.lesson.data, session.lesson.options
    left, right = st.columns([1, 3], gap="medium")
    with left:
        _second_file(session)
    name, reading = session.view(SecondFile).opened or (None, None)
    try:
        found = session.remember(_predictions, data, options, key, reading, _("prediction"))
    except InputError as error:
        with right:
            notice(session, "predictions", error.message, tone="change")
        return
    with left:
        stem = PurePath(name).stem if name else data.source.stem
        saved = f"{stem}-predictions.csv"
        text = partial(csv_pieces, found.table)
        save_button(_("Save the predictions"), "save", saved, text, type="primary", width="stretch")
    with right:
        html(session, "predictions", preview(found, name or _("the rows with no class")))


def _second_file(session: Session) -> None:
    second = session.view(SecondFile)

    def opened(name: str, content: bytes, file_format: FileFormat | None = None) -> None:
        reading = workers.for_file(content)(read, content, file_format or FileFormat())
        second.opened = name, reading

    def read_again(action: Action) -> None:
        if second.opened:
            name, old = second.opened
            choice: dict[str, Any] = {str(action[1]): action[2]}
            opened(name, old.content, replace(old.asked, **choice))

    file_picker(session, "second", _("A file of rows to predict"), opened)
    if second.opened:
        html(session, "second-form", p(".facts")[form_choices(second.opened[1])], read_again)
        st.button(_("Close this file"), on_click=second.close, width="stretch")


def _predictions(
    data: Dataset, options: Options, key: str, reading: Reading | None, heading: str
) -> Predictions:
    model = fit(key, data, options)
    if reading is None:
        unlabelled = np.flatnonzero(data.y == MISSING)
        if not len(unlabelled):
            raise InputError(
                Message(
                    "Every row has a class. Upload a file with the same column names, or add "
                    "rows and leave their class empty."
                )
            )
        return predict(model, data.table, unlabelled, heading)
    rows, notes = matched(data, reading.table)
    found = predict(model, reading.table, np.arange(len(rows)), heading, read_as=rows)
    found.notes[:0] = notes  # first, since a wrong unit spoils every row
    for check in LAYOUT_CHECKS:
        if issue := check(reading.table):
            found.notes.append(issue.sign)
    if reading.ambiguity:
        found.notes.append(reading.ambiguity.sign)
    return found
