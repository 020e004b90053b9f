"""The teacher drops in the hand-ins, and sees how the class did. None of it is stored."""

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
from explorer.ui.course import figures
from explorer.ui.course.files import file_name, new_uploads
from explorer.ui.runtime.components import html
from explorer.ui.runtime.downloads import save_button
from explorer.ui.runtime.turns import step_aside
from explorer.ui.session import Session

MOST_FILES = 500


@dataclass
class Pile:
    """The files that have been dropped in, and their marks for one version of the course."""

    files: dict[str, HandIn] = field(default_factory=dict)  # all three by the file's name
    refused: dict[str, Message] = field(default_factory=dict)
    _marked: dict[str, Paper | Message] = field(default_factory=dict)
    _marked_for: Course | None = None

    def add(self, name: str, content: bytes) -> None:
        self.refused.pop(name, None)
        try:
            handed = hand_ins.from_file(content)
        except InputError as error:
            self.refused[name] = error.message
            return
        twin = next((other for other, old in self.files.items() if old == handed), None)
        if twin is None and len(self.files) < MOST_FILES:
            self.files[distinct_names([*self.files, name])[-1]] = handed
        elif twin is None:
            self.refused[name] = Message(
                "At most {most} files are marked at once.", most=MOST_FILES
            )
        elif twin != name:
            self.refused[name] = Message("It is a copy of “{file}”, which counts once.", file=twin)

    def drop(self, name: str) -> None:
        self.files.pop(name, None)
        self._marked.pop(name, None)

    def clear(self) -> None:
        self.files, self.refused, self._marked = {}, {}, {}

    def marked(self, course: Course) -> tuple[list[Paper], list[tuple[str, Message]]]:
        """Return the papers in order of name, and each file that was left out with the reason."""
        if course is not self._marked_for:
            self._marked_for, self._marked = course, {}
        for name in self.files.keys() - self._marked.keys():
            try:
                self._marked[name] = paper(course, name, self.files[name])
            except InputError as error:
                self._marked[name] = error.message
        papers = [own for own in self._marked.values() if isinstance(own, Paper)]
        others = {name: own for name, own in self._marked.items() if isinstance(own, Message)}
        papers.sort(key=lambda own: (person(own.student), own.file))
        return papers, sorted((others | self.refused).items())


def show(session: Session, course: Course) -> None:
    if not course.questions:
        st.write(_("No step is a question. To set one, add a step on the Practice page."))
        return
    pile = session.view(Pile)
    if uploads := new_uploads(session, _("Drop in the files that students handed in"), many=True):
        for name, content in uploads:
            pile.add(name, content)
        st.rerun()
    with st.spinner(_("Marking…")):
        step_aside()  # or the class would wait for its marks to be worked out
        papers, left_out = pile.marked(course)
    with st.container(horizontal=True):
        if papers:
            name = file_name(in_language(course.title, session.language), "marks.csv")
            sheet = partial(_sheet, course, papers)
            save_button(
                _("Save for the gradebook (CSV)"), "save-marks", name, sheet, type="primary"
            )
        if papers or left_out:
            st.button(_("Clear the files"), on_click=pile.clear)
    shown = figures.results(course, papers, left_out, session.language)
    html(session, "results", shown, lambda action: pile.drop(action[1] or ""))
    st.caption(_("Every typed answer is marked again here. A file holds no marks."))
    st.caption(_("This is for practice, not for exams: the app itself can work any question."))


def _sheet(course: Course, papers: list[Paper]) -> str:
    return to_csv(figures.gradebook(course, papers))
