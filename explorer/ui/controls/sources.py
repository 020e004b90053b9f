"""Where the table comes from: a sample, a file or nothing, and which column is its class."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from explorer.lesson import Lesson
from explorer.lesson.opening import read_dataset
from explorer.locales import Message, _
from explorer.storage import lessons
from explorer.tables import samples
from explorer.tables.files.records import FileFormat
from explorer.ui.controls.widgets import menu, plain
from explorer.ui.runtime import workers
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import notice
from explorer.ui.runtime.uploads import forget_upload
from explorer.ui.session import Session

OWN, BLANK = "own", "blank"


@dataclass
class _Uploads:
    count: int = 0


def table_source(session: Session) -> None:
    sample_picker(session)
    uploader(session)
    target_picker(session)


def sample_picker(session: Session) -> None:
    source, catalogue = session.lesson.data.source, samples.catalogue()
    titles = {key: sample.title[session.language] for key, sample in catalogue.items()}
    titles = {BLANK: _("Blank table")} | titles
    if own := _last_own(session):
        titles = {OWN: own.data.source.file_name or _("My table")} | titles

    def picked(key: str) -> None:
        lesson = session.lesson
        if key != OWN:
            session.set(lesson.with_blank() if key == BLANK else lesson.with_sample(key))
        elif own and own.data.source != lesson.data.source:
            session.set(lesson.with_table(own.data, own.options, own.query))

    name = f"sample-{own.data.source.token}" if own else "sample"
    menu(_("Table"), titles, bind(session, name, source.sample or OWN, picked))
    if source.sample:
        st.caption(plain(catalogue[source.sample].credit[session.language]))


def _last_own(session: Session) -> Lesson | None:
    """The user's own table stays on offer for as long as Undo could bring it back."""
    newest_first = (session.lesson, *(moment.lesson for moment in reversed(session.history.past)))
    return next((lesson for lesson in newest_first if not lesson.data.source.sample), None)


def target_picker(session: Session) -> None:
    def picked(name: str) -> None:
        session.change(Lesson, data=session.lesson.data.edited(target=name))

    data = session.lesson.data
    binding = bind(session, "target", data.target, picked)
    st.selectbox(_("Column to predict (y)"), list(data.table.columns), **binding)


def uploader(session: Session, then: Callable[[], None] = lambda: None) -> None:
    """`then` follows a table, but not a lesson file, which says for itself what to show."""

    def opened(name: str, content: bytes) -> None:
        open_file(session, name, content)
        if not lessons.is_lesson_file(content):
            then()

    file_picker(session, "table", _("Upload CSV, Excel or a lesson"), opened)


def open_file(session: Session, name: str, content: bytes) -> None:
    run = workers.for_file(content)
    if lessons.is_lesson_file(content):
        session.load(run(lessons.from_file, content))
    else:
        session.set(session.lesson.with_own(run(read_dataset, name, content, FileFormat())))


def file_picker(
    session: Session, name: str, label: str, take: Callable[[str, bytes], None]
) -> None:
    uploads = session.view(_Uploads)
    file = st.file_uploader(label, key=f"upload-{name}-{uploads.count}")
    if not file:
        return
    with st.spinner(_("Reading the file…")):
        uploads.count += 1  # a new, empty uploader, so that the same file can come again
        forget_upload(file.file_id)
        session.problem = None
        session.attempt(lambda: take(file.name, file.getvalue()))
        if session.problem:
            session.problem = Message(
                "“{file}” was not opened, and your work is as it was. {reason}",
                file=file.name,
                reason=session.problem,
            )
    st.rerun()


def problem(session: Session) -> None:
    """Say why the last change was refused. Its place is kept, or the page would be rebuilt."""
    with st.container(key="problem-place"):
        if session.problem:
            notice(session, "problem", session.problem)
