"""Paste into the table, and ask in a dialog if the text is a whole table or cannot be read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.lesson.checkup import CheckupSettings
from explorer.lesson.renaming import with_cells_changed
from explorer.locales import Message, _
from explorer.tables import pasting
from explorer.tables.dataset import Dataset
from explorer.tables.findings import quoted
from explorer.ui.controls import query
from explorer.ui.runtime.components import notice
from explorer.ui.session import PageView, Session

LONGEST_TEXT = 200_000  # characters in the dialog's box; more belongs in a file
PasteMethod = Callable[[Dataset, int | None, int, str], Dataset]


@dataclass(frozen=True, eq=False)
class Paste:
    row: int | None  # None for the header row
    column: int
    text: str
    message: Message | None = None  # why the dialog asks about it
    is_table: bool = False  # False if it could not be read
    has_header: bool = False


@dataclass
class Held(PageView):
    """The paste that is waiting for the user's answer in the dialog."""

    paste: Paste | None = None


def take(session: Session, row: int | None, column: int, text: str) -> None:
    """Paste at a cell, unless the text is a whole table or cannot be read."""
    paste = Paste(row, column, text)
    reading = pasting.whole_table(session.lesson.data, row, column, text)
    if reading is None:
        _paste(session, paste, pasting.pasted)
        return
    first_line = reading.previews.get(reading.file_format.header_line or 1, "")
    message = Message(
        "This looks like a whole table, starting with {cells}. Should it replace the current one?",
        cells=quoted([first_line]),
    )
    has_header = not any(finding.topic == "sideways" for finding in reading.report)
    session.view(Held).paste = replace(paste, message=message, is_table=True, has_header=has_header)


def _paste(session: Session, paste: Paste, method: PasteMethod) -> None:
    """Paste by one method, or open the dialog with the error if that fails."""
    try:
        data = method(session.lesson.data, paste.row, paste.column, paste.text)
    except InputError as error:
        session.view(Held).paste = Paste(paste.row, paste.column, paste.text, error.message)
        return
    _close(session)
    if data.source == session.lesson.data.source:
        query.hold_columns(session)
        session.set(with_cells_changed(session.lesson, data))
    else:
        taken = session.lesson.with_table(data, session.lesson.options, data.row(0))
        session.set(taken.changed(CheckupSettings, {"pasted": True}))


def _close(session: Session) -> None:
    session.view(Held).paste = None


def dialog(session: Session) -> None:
    """Show the dialog, if a paste is waiting for an answer."""
    paste = session.view(Held).paste
    if paste is None:
        return

    def content() -> None:
        with session.endpoint.lock:  # a dialog reruns by itself
            session.activate_language()
            if session.view(Held).paste is not paste:
                st.rerun()
            if paste.message:
                notice(session, "paste", paste.message, "change" if paste.is_table else "warning")
            if paste.is_table:
                _method_buttons(session, paste)
            else:
                _correction_form(session, paste)

    title = _("Replace the table?") if paste.is_table else _("The paste could not be read")
    # A stray click outside the box would lose the corrections.
    frame = st.dialog(
        title, width="medium", dismissible=paste.is_table, on_dismiss=partial(_close, session)
    )
    frame(content)()


def _method_buttons(session: Session, paste: Paste) -> None:
    def button(label: str, method: PasteMethod, is_main: bool = False) -> None:
        chosen = partial(session.try_change, partial(_paste, session, paste, method))
        st.button(label, on_click=chosen, type="primary" if is_main else "secondary")

    with st.container(horizontal=True):
        button(_("Replace the table"), pasting.as_new_table, is_main=True)
        if paste.has_header:
            button(_("Paste without the header"), pasting.under_header)
        button(_("Paste every line"), pasting.pasted)
        st.button(_("Cancel"), on_click=partial(_close, session))


def _correction_form(session: Session, paste: Paste) -> None:
    """Show the text, to be corrected and read again."""
    if len(paste.text) > LONGEST_TEXT:
        st.button(_("Cancel"), on_click=partial(_close, session))
        return
    key = f"pasted-{hash(paste.text)}"

    def read_again() -> None:
        take(session, paste.row, paste.column, st.session_state[key])

    def as_column() -> None:
        _paste(session, replace(paste, text=st.session_state[key]), pasting.as_one_column)

    with st.form("paste-box", border=False):
        st.text_area(_("Pasted text"), paste.text, height=240, key=key)
        with st.container(horizontal=True):
            again = partial(session.try_change, read_again)
            st.form_submit_button(_("Read again"), on_click=again, type="primary")
            st.form_submit_button(
                _("Paste as one column"), on_click=partial(session.try_change, as_column)
            )
            st.form_submit_button(_("Cancel"), on_click=partial(_close, session))
