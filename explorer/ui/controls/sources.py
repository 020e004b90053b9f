"""Open a file, choose the table's class column, and say why a change was refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import PurePath

import streamlit as st

from explorer.errors import InputError
from explorer.lesson import Lesson, work
from explorer.lesson.course import Course
from explorer.lesson.network import BLANK, NetworkSettings
from explorer.lesson.opening import read_dataset
from explorer.lesson.work_item import WorkItem
from explorer.locales import Message, _
from explorer.models.networks.bif.reader import read_for_page
from explorer.models.networks.bif.syntax import is_bif
from explorer.models.networks.typed import TypedNetwork
from explorer.storage import courses, hand_ins, lessons
from explorer.storage.lessons import Opened
from explorer.tables.files.records import FileFormat
from explorer.tables.progress import Progress, silently
from explorer.ui.controls import recent_work
from explorer.ui.controls.widgets import search_menu
from explorer.ui.runtime import workers
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import notice
from explorer.ui.runtime.rerun_queue import move_to_slow_queue
from explorer.ui.runtime.uploads import forget_upload, progress_bar
from explorer.ui.session import Session

FILE_UPLOADER, PAGE_TOP = "table", "top"


@dataclass
class _Uploads:
    count: int = 0


def target_picker(session: Session) -> None:
    def picked(name: str) -> None:
        session.set(session.lesson.with_role(name, "class"))

    data = session.lesson.data
    binding = bind(session, "target", data.target, picked)
    search_menu(_("Column to predict (y)"), list(data.table.columns), binding)


def uploader(session: Session) -> None:
    """Open a table, a network, a lesson file or a course."""

    def opened(name: str, content: bytes) -> None:
        is_long = workers.for_file(content) is workers.run_long_job
        with progress_bar() if is_long else nullcontext(silently) as progress:
            asked = FileFormat(language=session.language)
            found = opened_file(session.lesson, name, content, progress, asked)
        if isinstance(found, Course):
            session.open_course(found)
            return
        session.load(found)
        if found.page is None and not lessons.is_lesson_file(content):
            recent_work.go_to_table(session)

    file_picker(session, FILE_UPLOADER, _("Open a file"), opened)
    refusal(session, FILE_UPLOADER)


def opened_file(
    lesson: Lesson,
    name: str,
    content: bytes,
    progress: Progress = silently,
    asked: FileFormat | None = None,
) -> Opened | Course:
    """Read a lesson file, a course or a network, or else a table to replace this lesson's."""
    run = workers.for_file(content)
    if hand_ins.is_hand_in(content):
        raise InputError(
            Message(
                "It is a hand-in. To mark it, open its course under Courses, “Write a "
                "course”, and go to Results."
            )
        )
    if courses.is_course_file(content):
        return run(courses.from_file, content)
    if lessons.is_lesson_file(content):
        return run(lessons.from_file, content)
    if is_bif(name, content):
        return Opened(_with_network(lesson, name, run(read_for_page, content)), "network", None)
    data = run(read_dataset, name, content, asked or FileFormat(), progress)
    return Opened(lesson.with_own(data), None, None)


def _with_network(lesson: Lesson, file_name: str, typed: TypedNetwork) -> Lesson:
    """Show a file's network, as a new item of My work that has the file's name."""
    settings = NetworkSettings(BLANK, edited=replace(typed, private=True))
    name = PurePath(file_name).stem[: work.LONGEST_NAME]
    return work.opened(lesson, work.newest(lesson, WorkItem("network", settings, name)))


def file_picker(
    session: Session, name: str, label: str, take: Callable[[str, bytes], None]
) -> None:
    uploads = session.view(_Uploads)
    file = st.file_uploader(label, key=f"upload-{name}-{uploads.count}")
    if not file:
        return
    with st.spinner(_("Reading the file…")):
        move_to_slow_queue()
        uploads.count += 1  # a new, empty uploader, so that the same file can come again
        forget_upload(file.file_id)
        session.problem = None
        session.try_change(lambda: take(file.name, file.getvalue()))
        if session.problem:
            session.problem = Message(
                "“{file}” was not opened, and your work is as it was. {reason}",
                file=file.name,
                reason=session.problem,
            )
            _note_refusal(session, name, session.problem)
    st.rerun()


@dataclass
class _Refused:
    """The picker that caused a problem. Any other problem is shown at the top of the page."""

    picker: str = ""
    problem: Message | None = None


@contextmanager
def refused_beside(session: Session, picker: str) -> Iterator[None]:
    """Have an InputError that is raised here shown beside this picker."""
    try:
        yield
    except InputError as error:
        _note_refusal(session, picker, error.message)
        raise


def _note_refusal(session: Session, picker: str, problem: Message) -> None:
    refused = session.view(_Refused)
    refused.picker, refused.problem = picker, problem


def refusal(session: Session, picker: str) -> None:
    """Say why the last change was refused, if this picker caused it."""
    refused = session.view(_Refused)
    cause = refused.picker if refused.problem is session.problem else PAGE_TOP
    with st.container(key=f"problem-place-{picker}"):  # always there, or the page would be rebuilt
        if session.problem and cause == picker:
            notice(session, "problem", session.problem)


def problem(session: Session) -> None:
    """Say at the top of the page why the last change was refused, unless a picker says so."""
    refusal(session, PAGE_TOP)
