"""The teacher's view of the class's marks. The hand-ins are stored in the teacher's browser."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.lesson.course import Course, in_language
from explorer.lesson.hand_ins import HandIn, Paper, paper
from explorer.lesson.practice import person
from explorer.locales import Message, _
from explorer.storage import hand_ins
from explorer.tables.files.writing import to_csv
from explorer.tables.table import distinct_names
from explorer.ui.course import drafting, figures
from explorer.ui.course.files import file_name, new_uploads
from explorer.ui.runtime.components import html
from explorer.ui.runtime.downloads import save_button
from explorer.ui.runtime.rerun_queue import end_time_slice
from explorer.ui.session import Session

MOST_FILES = 500


@dataclass
class Marking:
    """The files that were refused, and the marks of the others for one version of the course."""

    refused: dict[str, Message] = field(default_factory=dict)  # by the file's name
    _marked: dict[str, tuple[HandIn, Paper | Message]] = field(default_factory=dict)
    _marked_for: object = None

    def marked(self, course: Course) -> tuple[list[Paper], list[tuple[str, Message]]]:
        """Return the papers in order of name, and each file that was left out with the reason."""
        if self._marked_for != (course.id, course.steps):
            self._marked_for, self._marked = (course.id, course.steps), {}
        found = {name: self._mark(course, name, handed) for name, handed in course.hand_ins.items()}
        papers = [marks for marks in found.values() if isinstance(marks, Paper)]
        others = {name: reason for name, reason in found.items() if isinstance(reason, Message)}
        papers.sort(key=lambda marks: (person(marks.student), marks.file))
        return papers, sorted((others | self.refused).items())

    def _mark(self, course: Course, name: str, handed: HandIn) -> Paper | Message:
        if name not in self._marked or self._marked[name][0] != handed:
            try:
                self._marked[name] = handed, paper(course, name, handed)
            except InputError as error:
                self._marked[name] = handed, error.message
        return self._marked[name][1]


def add(session: Session, uploads: Iterable[tuple[str, bytes]]) -> None:
    """Keep the hand-ins among some files with the course, and note why the others are refused."""
    files, refused = dict(drafting.draft_of(session).hand_ins), session.view(Marking).refused
    for name, content in uploads:
        refused.pop(name, None)
        try:
            _add(files, name, hand_ins.from_file(content))
        except InputError as error:
            refused[name] = error.message
    if files != drafting.draft_of(session).hand_ins:
        drafting.keep_hand_ins(session, files)


def _add(files: dict[str, HandIn], name: str, handed: HandIn) -> None:
    """Add a hand-in under an unused name. Refuse a copy of another, or one too many."""
    duplicate = next((other for other, old in files.items() if old == handed), None)
    if duplicate is None and len(files) >= MOST_FILES:
        raise InputError(Message("At most {most} files are marked at once.", most=MOST_FILES))
    if duplicate is None:
        files[distinct_names([*files, name])[-1]] = handed
    elif duplicate != name:
        raise InputError(Message("It is a copy of “{file}”, which counts once.", file=duplicate))


def drop(session: Session, name: str) -> None:
    others = {n: handed for n, handed in drafting.draft_of(session).hand_ins.items() if n != name}
    deleted = Message("Deleted “{name}”.", name=name)
    session.delete(deleted, partial(drafting.keep_hand_ins, session, others))


def _clear(session: Session) -> None:
    session.view(Marking).refused.clear()
    if drafting.draft_of(session).hand_ins:
        session.delete(
            Message("Deleted the hand-ins."), partial(drafting.keep_hand_ins, session, {})
        )


def show(session: Session, course: Course) -> None:
    if not course.questions:
        st.write(_("No step is a question. To set one, add a step on the Practice page."))
        return
    if uploads := new_uploads(session, _("Drop in the files that students handed in"), many=True):
        add(session, uploads)
        st.rerun()
    with st.spinner(_("Marking…")):
        end_time_slice()  # so that other users' pages do not wait for the marking
        papers, left_out = session.view(Marking).marked(course)
    with st.container(horizontal=True):
        if papers:
            name = file_name(in_language(course.title, session.language), "marks.csv")
            sheet = partial(_gradebook_csv, course, papers)
            save_button(
                _("Save for the gradebook (CSV)"), "save-marks", name, sheet, type="primary"
            )
        if papers or left_out:
            st.button(_("Clear the files"), on_click=partial(_clear, session))
    shown = figures.results(course, papers, left_out, session.language)
    html(session, "results", shown, lambda action: drop(session, action[1] or ""))
    st.caption(_("Every typed answer is marked again here. A file holds no marks."))
    st.caption(_("This is for practice, not for exams: the app itself can work any question."))


def _gradebook_csv(course: Course, papers: list[Paper]) -> str:
    return to_csv(figures.gradebook(course, papers))
