"""Predictions for a second file, or for the rows whose class is empty."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from htpy import b, p

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.actions import Action
from explorer.figures.checkup import form_choices
from explorer.figures.evaluation import LISTED_COLUMNS
from explorer.figures.listings import listing
from explorer.locales import Message, _
from explorer.models.evaluation import fit
from explorer.models.options import Options
from explorer.models.predictions import Predictions, other_units, predict
from explorer.tables.column import MISSING
from explorer.tables.dataset import Dataset
from explorer.tables.misplaced import MISPLACED
from explorer.tables.reading import Reading, read
from explorer.tables.records import Form
from explorer.tables.writing import to_csv
from explorer.ui.components import html, save_button
from explorer.ui.session import Session
from explorer.ui.sources import file_picker

PREVIEW = 10


def predicting(session: Session, key: str) -> None:
    data, review = session.lesson.data, session.focus.review

    def opened(name: str, content: bytes) -> None:
        review.second_file, session.problem = (name, read(content, Form())), None

    def read_again(action: Action) -> None:
        if review.second_file:
            name, old = review.second_file
            choice: dict[str, Any] = {str(action[1]): action[2]}
            review.second_file = name, read(old.content, replace(old.asked, **choice))

    left, right = st.columns([1, 3], gap="medium")
    with left:
        file_picker(session, "second", _("A file of rows to predict"), opened)
        if review.second_file:
            html(
                session, "second-form", p(".facts")[form_choices(review.second_file[1])], read_again
            )
            forget = partial(setattr, review, "second_file", None)
            st.button(_("Close this file"), on_click=forget, width="stretch")
    name, reading = review.second_file or (None, None)
    try:
        found = session.remember(
            _predictions, data, session.lesson.options, key, reading, _("prediction")
        )
    except InputError as error:
        with right:
            html(session, "predictions", remarks.notice(_(error.message), tone="change"))
        return
    with left:
        saved = f"{data.source.stem}-predictions.csv"
        save_button(
            _("Save the predictions"),
            "save",
            saved,
            partial(to_csv, found.table),
            type="primary",
            width="stretch",
        )
    with right:
        table, names = found.table, list(found.table.columns)
        title = _(
            "Rows predicted: {count:,}, from {source}",
            count=len(table),
            source=name or _("the rows with no class"),
        )
        first = table.take(np.arange(min(PREVIEW, len(table))))
        numbers = [f"{row + 1:,}" for row in found.positions[:PREVIEW]]
        shown = names[found.given :][:LISTED_COLUMNS] + names[: found.given][:LISTED_COLUMNS]
        notices = [remarks.notice(_(note)) for note in found.notes]
        html(session, "predictions", [p[b[title]], notices, listing(first, numbers, shown)])


def _predictions(
    data: Dataset, options: Options, key: str, reading: Reading | None, heading: str
) -> Predictions:
    model = fit(key, data.table, data, options)
    if reading is None:
        unlabelled = np.flatnonzero(data.table[data.target].categories.codes == MISSING)
        if not len(unlabelled):
            raise InputError(
                Message(
                    "Every row has a class. Upload a file with the same column names, or add "
                    "rows and leave their class empty."
                )
            )
        return predict(model, data.table, unlabelled, heading)
    found = predict(model, reading.table, np.arange(len(reading.table)), heading)
    found.notes.extend(other_units(model, data.table, reading.table))
    found.notes.extend(m.sign for find in MISPLACED if (m := find(reading.table)))
    if reading.ambiguity:
        found.notes.append(reading.ambiguity.sign)
    return found
