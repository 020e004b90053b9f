"""Where the table comes from: a sample, a file or nothing, and which column is its class."""

from collections.abc import Callable

import streamlit as st

from explorer.errors import InputError
from explorer.figures.remarks import notice
from explorer.locales import Message, _
from explorer.storage.lessons import is_lesson_file
from explorer.tables import samples
from explorer.ui.components import html
from explorer.ui.session import Session
from explorer.ui.widgets import bind, plain

OWN, BLANK = "own", "blank"


def table_source(session: Session) -> None:
    sample_picker(session)
    uploader(session)
    target_picker(session)


def sample_picker(session: Session) -> None:
    source, catalogue = session.lesson.data.source, samples.catalogue()
    titles = {key: sample.title[session.language] for key, sample in catalogue.items()}
    if not source.sample:
        titles = {OWN: source.file_name or _("My table")} | titles
    titles[BLANK] = _("Blank table")

    def picked(key: str) -> None:
        if key != OWN:
            lesson = session.lesson
            session.set(lesson.with_blank() if key == BLANK else lesson.with_sample(key))

    name = "sample" if source.sample else f"sample-{source.token}"
    binding = bind(session, name, source.sample or OWN, picked)
    st.selectbox(
        _("Table"), list(titles), format_func=titles.__getitem__, filter_mode=None, **binding
    )
    if source.sample:
        st.caption(plain(catalogue[source.sample].credit[session.language]))


def uploader(session: Session, then: Callable[[], None] = lambda: None) -> None:
    def opened(name: str, content: bytes) -> None:
        session.open_file(name, content)
        if not is_lesson_file(content):
            then()

    file_picker(session, "table", _("Upload CSV, Excel or a lesson"), opened)


def file_picker(
    session: Session, name: str, label: str, take: Callable[[str, bytes], None]
) -> None:
    if file := st.file_uploader(label, key=f"upload-{name}-{session.uploads}"):
        with st.spinner(_("Reading the file…")):
            session.uploads += 1  # a new, empty uploader, so that the same file can come again
            try:
                take(file.name, file.getvalue())
            except InputError as error:
                session.problem = Message(
                    "“{file}” was not opened, and your work is as it was. {reason}",
                    file=file.name,
                    reason=error.message,
                )
        st.rerun()


def problem(session: Session) -> None:
    """Why the last change was refused. Its place is always kept, or the page would be rebuilt."""
    with st.container(key="problem-place"):
        if session.problem:
            html(session, "problem", notice(_(session.problem)))


def target_picker(session: Session) -> None:
    def picked(name: str) -> None:
        session.update(data=session.lesson.data.edited(target=name))

    data = session.lesson.data
    binding = bind(session, "target", data.target, picked)
    st.selectbox(_("Column to predict (y)"), list(data.table.columns), **binding)
