"""The table editor.

It is a grid of our own because st.data_editor cannot mark a row that the user added, rename a
column or be translated. The browser numbers its edits and resends them until we confirm them,
so none is lost to a rerun or a page switch.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from htpy import p

from explorer.figures import palette
from explorer.figures.checkup import role_names
from explorer.lesson import Lesson
from explorer.lesson.renaming import with_cells_changed, with_column_renamed, with_table_reset
from explorer.locales import Message, _
from explorer.models.core.factor import RowsBehind
from explorer.tables.cells import tidy_one
from explorer.tables.column import MISSING, Bools
from explorer.tables.dataset import Dataset
from explorer.tables.files.saved_formats import table_format
from explorer.tables.files.writing import apostrophe_note, csv_pieces
from explorer.tables.steps import (
    AddColumn,
    DeleteRow,
    DropColumn,
    RenameColumn,
    Row,
    TableStep,
    WriteCells,
    take,
)
from explorer.ui.controls import query
from explorer.ui.controls.checkup import PointedCells
from explorer.ui.naive_bayes import counts, paste
from explorer.ui.naive_bayes.source import rows_or_probabilities
from explorer.ui.runtime.components import component, html
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session, TableView
from explorer.ui.shell.autosave import Autosave

KEY, OUTSIDE = "grid", "unseen-grid"
WINDOW_ROWS, WINDOW_COLUMNS = 20, 24


@dataclass(frozen=True)
class Marks:
    """The rows to highlight for a factor: its numerator's (above) and denominator's (below)."""

    above: Bools
    below: Bools
    column: str
    class_position: int | None  # None where every class is marked

    def at(self, position: int) -> str:
        if self.above[position]:
            return "above"
        return "below" if self.below[position] else ""

    @staticmethod
    def of(found: list[RowsBehind], column: str, class_position: int | None) -> "Marks":
        below = np.any([rows.below.rows for rows in found], axis=0)
        numerators = [rows.above.rows for rows in found if rows.above]
        above = np.any([np.zeros_like(below), *numerators], axis=0)
        return Marks(above, below, column, class_position)


@dataclass
class _ScrollPosition(TableView):
    """The first visible row and column."""

    row: int = 0
    column: int = 0
    pointing: int = 0  # the last of the check-up's requests that was followed


def tools(session: Session) -> None:
    """Draw the row of buttons above the table."""
    data = session.lesson.data
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="tools"):
        rows_or_probabilities(session)
        st.space("stretch")
        st.button(_("Reset"), "reset", on_click=partial(_reset, session), disabled=not data.loaded)
        name = f"{data.source.stem}.csv"
        save_button(_("Save CSV"), "save", name, lambda: csv_pieces(data.table, table_format(data)))
    if note := apostrophe_note(data.table):
        html(session, "table-apostrophes", p(".note")[_(note)])
    else:
        st.empty()  # keeps the grid's place, so that it is not rebuilt when the note comes
    # Tapping a button also commits the focused cell. If the grid's fragment reported that edit,
    # Streamlit would rerun only the fragment and lose the tap. So a hidden second instance, outside
    # the fragment, reports it.
    component("grid")(key=OUTSIDE, on_edits_change=partial(take_edits, session))


def grid(session: Session, marks: Marks | None) -> None:
    window = _window(session, marks)
    component("grid")(key=KEY, data=window, on_edits_change=partial(take_edits, session))


def _reset(session: Session) -> None:
    reset = partial(session.set, with_table_reset(session.lesson))
    session.delete(Message("Deleted your edits to the table."), reset)


def take_edits(session: Session) -> None:
    """Apply, once each, the edits that the browser has reported for the current table."""
    autosave = session.view(Autosave)
    reports = [st.session_state.get(key) or {} for key in (KEY, OUTSIDE)]
    for edit in [edit for report in reports for edit in report.get("edits") or []]:
        if edit["number"] > autosave.edits_done:
            autosave.edits_done = edit["number"]
            if edit["table"] == session.lesson.data.source.token:
                session.try_change(partial(apply, session, _action_of(edit, session.lesson.data)))


def _action_of(edit: dict[str, Any], data: Dataset) -> list[Any]:
    """Return an edit's action. One replayed after a reload finds its row by position, not label."""
    verb, *arguments = edit["action"]
    if edit.get("replayed") and edit.get("position") is not None:
        index, position = data.table.index, edit["position"]
        arguments[0] = int(index[position]) if position < len(index) else _next_label(data)
    return [verb, *arguments]


def _next_label(data: Dataset) -> int:
    return int(data.table.index.max()) + 1 if len(data.table) else 0


def apply(session: Session, action: list[Any]) -> None:
    """Apply one action from the grid."""
    if action[0] in ("write", "delete"):
        query.hold_columns(session)
    lesson = session.lesson
    data, names = lesson.data, list(lesson.data.table.columns)
    match action:
        case ["write", row, column, text] if column < len(names):
            _apply_step(session, WriteCells(names[column], Row.of(data.table, row), ((text,),)))
        case ["paste", row, column, text] if column < len(names):
            paste.take(session, row, column, text)
        case ["delete", row]:
            _delete_row(session, row)
        case ["add column"]:
            _apply_step(session, AddColumn())
            session.view(_ScrollPosition).column = len(names) // WINDOW_COLUMNS * WINDOW_COLUMNS
        case ["rename", column, name] if column < len(names):
            renamed = take(data, RenameColumn(names[column], tidy_one(name)))
            new = list(renamed.table.columns)[column]
            session.set(with_column_renamed(lesson, renamed, names[column], new))
        case ["drop", column] if column < len(names):
            deleted = Message("Deleted the column “{name}”.", name=names[column])
            session.delete(deleted, partial(_apply_step, session, DropColumn(names[column])))
        case ["kind", column, role] if column < len(names) and role in role_names():
            session.set(lesson.with_role(names[column], role))
        case ["ask", row] if row in data.table.index:
            session.change(Lesson, query=data.row(data.table.position_of(row)))
        case ["look", row, column]:
            scroll = session.view(_ScrollPosition)
            scroll.row, scroll.column = row, column
        case ["undo"]:
            session.undo()
        case ["redo"]:
            session.redo()


def _apply_step(session: Session, step: TableStep) -> None:
    session.set(with_cells_changed(session.lesson, take(session.lesson.data, step)))


def _delete_row(session: Session, label: int) -> None:
    table = session.lesson.data.table
    if label in table.index:
        deleted = Message("Deleted row {number}.", number=table.position_of(label) + 1)
        session.delete(
            deleted, partial(_apply_step, session, DeleteRow(None, Row.of(table, label)))
        )


def _window(session: Session, marks: Marks | None) -> dict[str, object]:
    """Return the data for grid.js: the visible part of the table, and its controls' labels."""
    data, scroll = session.lesson.data, session.view(_ScrollPosition)
    pointed = session.view(PointedCells)
    pointed_rows = pointed.rows if pointed.data is data and len(data.table) else {}
    if pointed_rows and scroll.pointing != pointed.number:
        _scroll_to(scroll, pointed_rows, data)
        scroll.pointing = pointed.number
    table, k = data.table, marks.class_position if marks else None
    top = max(0, min(scroll.row, len(table) - 1))
    left = max(0, min(scroll.column, len(table.columns) - 1))
    positions = np.arange(top, min(top + WINDOW_ROWS, len(table)))
    names = list(table.columns)[left : left + WINDOW_COLUMNS]
    texts = [table[name].texts.iloc[top : top + WINDOW_ROWS].tolist() for name in names]
    classes = data.y
    wrong = [counts.wrong_cells(data, name, positions) for name in names]

    def row(i: int, position: int) -> dict[str, object]:
        k = int(classes[position])
        return {
            "id": int(table.index[position]),
            "cells": [column[i] for column in texts],
            "wrong": [j for j, column in enumerate(wrong) if column[i]],
            "pointed": [
                j
                for j, name in enumerate(names)
                if name in pointed_rows and pointed_rows[name][position]
            ],
            "class": None if k == MISSING else [palette.glyph(k), palette.colour(k)],
            "mark": marks.at(position) if marks else "",
        }

    return {
        "table": data.source.token,
        "typed": not (data.source.sample or data.source.file_name),
        "done": session.view(Autosave).edits_done,
        "visit": session.endpoint.token,
        "pointing": pointed.number if pointed_rows else 0,
        "top": top,
        "left": left,
        "size": [len(table), len(table.columns)],
        "window": [WINDOW_ROWS, WINDOW_COLUMNS],
        "nextRow": _next_label(data),
        "columns": [
            {
                "name": name,
                "kind": data.role(name),
                "reason": "" if name == data.target else _(data.guesses[name].reason),
                "marked": bool(marks and marks.column == name),
            }
            for name in names
        ],
        "rows": [row(i, position) for i, position in enumerate(positions.tolist())],
        "markColour": None if k is None else palette.colour(k),
        "kinds": role_names(),
        "words": _labels(),
    }


def _scroll_to(scroll: _ScrollPosition, cells: Mapping[str, Bools], data: Dataset) -> None:
    """Turn to the page of the table that has the first of some cells."""
    name, rows = next(iter(cells.items()))
    scroll.row = int(rows.argmax()) // WINDOW_ROWS * WINDOW_ROWS
    scroll.column = list(data.table.columns).index(name) // WINDOW_COLUMNS * WINDOW_COLUMNS


def _labels() -> dict[str, str]:
    return {
        "name": _("Column name"),
        "kind": _("Kind of column"),
        "drop": _("Drop this column"),
        "add": _("Add a column"),
        "delete": _("Delete this row"),
        "ask": _("Use this row as the query"),
        "row": _("row"),
        "new": _("new row"),
        "rows": _("Rows"),
        "columns": _("Columns"),
        "more": _("More columns: {count}", count="#"),
        "previous": _("Previous"),
        "next": _("Next"),
        "last": _("Last"),
    }
