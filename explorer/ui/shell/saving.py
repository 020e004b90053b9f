"""The Save and export dialog: the whole lesson as a file, and this page's working."""

from functools import partial
from importlib import import_module

import streamlit as st

from explorer.lesson.pages import PAGES
from explorer.locales import Message, _
from explorer.storage import lesson_files
from explorer.ui.controls import dialogs
from explorer.ui.controls.export import export_buttons
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session


def draw(session: Session) -> None:
    st.subheader(_("Export this page's working"), anchor=False)
    export = import_module(f"{PAGES[session.route].package}.export")
    export_buttons(session, partial(export.document, session))
    if hasattr(export, "extras"):
        export.extras(session)
    st.subheader(_("Save your work"), anchor=False)
    st.write(
        _(
            "A lesson file holds the table, every page's settings and the models made in this "
            "tab. Use “Open a file” to come back to it."
        )
    )
    name = f"{session.lesson.data.source.stem}.lesson.json"
    text = partial(lesson_files.file_pieces, session.lesson, session.route, session.language)
    save_button(_("Save as a lesson file"), "save-lesson", name, text)


DIALOG = dialogs.Dialog(Message("Save and export"), draw)
