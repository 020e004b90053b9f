"""The teacher's view of the class's marks. The hand-ins are stored in the teacher's browser."""

from collections.abc import Iterable
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from explorer.lesson.course import Course, in_language
from explorer.lesson.gradebook import gradebook, step_name
from explorer.lesson.papers import Marker, Paper
from explorer.locales import Message, _
from explorer.storage.hand_in_files import File, collected, hand_ins_among
from explorer.tables.files.writing import to_csv
from explorer.ui.controls.widgets import menu
from explorer.ui.course import drafting, results_figures
from explorer.ui.course.files import file_name, new_uploads
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html
from explorer.ui.runtime.downloads import save_button
from explorer.ui.runtime.rerun_queue import end_time_slice, queued
from explorer.ui.session import Session

WHOLE_CLASS = -1  # in the menu of questions


@dataclass
class Marking:
    """The files that were refused, the marks of the others, and the table that is shown."""

    refused: dict[str, Message] = field(default_factory=dict)  # by the file's name
    shown: int = WHOLE_CLASS  # or a question's position in the course
    _marker: Marker | None = None

    def marker(self, course: Course, language: str) -> Marker:
        if not (self._marker and self._marker.is_for(course, language)):
            self._marker = Marker(course, language)
        return self._marker

    def marked(
        self, course: Course, language: str = "en"
    ) -> tuple[list[Paper], list[tuple[str, Message]]]:
        """Return the papers in order of name, and each file that was left out with the reason."""
        papers, others = self.marker(course, language).results(course.hand_ins)
        return papers, sorted((others | self.refused).items())


def add(session: Session, uploads: Iterable[tuple[str, bytes]]) -> None:
    """Keep the hand-ins among some files with the course, and note why the others are refused."""
    files = [File.of(name, content) for name, content in uploads]
    found, known = list(hand_ins_among(files)), drafting.draft_of(session).hand_ins
    kept, refused = collected(known, found)
    marking = session.view(Marking)
    for name in [*(file.name for file in files), *dict(found)]:  # each has had another try
        marking.refused.pop(name, None)
    marking.refused |= refused
    if kept != known:
        drafting.keep_hand_ins(session, kept)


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
    label = _("Drop in the files that students handed in, or the zip from Moodle or Canvas")
    if uploads := new_uploads(session, label, many=True):
        add(session, uploads)
        st.rerun()
    marking = session.view(Marking)
    _mark_with_progress(marking.marker(course, session.language), course)
    papers, left_out = marking.marked(course, session.language)
    question = next(iter(course.questions)) if len(course.questions) == 1 else None
    with st.container(horizontal=True):
        if papers and question is None:
            with st.container(width=200):
                question = _chosen_question(session, course)
        if papers:
            name = file_name(in_language(course.title, session.language), "marks.csv")
            sheet = partial(_gradebook_csv, course, papers)
            save_button(
                _("Save for the gradebook (CSV)"), "save-marks", name, sheet, type="primary"
            )
        if papers or left_out:
            st.button(_("Clear the files"), on_click=partial(_clear, session))
    shown = results_figures.results(course, papers, left_out, session.language, question)
    html(session, "results", shown, lambda action: drop(session, action[1] or ""))
    st.caption(_("Every typed answer is marked again here. A file holds no marks."))
    st.caption(_("This is for practice, not for exams: the app itself can work any question."))


def _mark_with_progress(marker: Marker, course: Course) -> None:
    """Mark the new hand-ins. A click may interrupt this, and the next rerun goes on from there."""
    bar, files = st.empty(), marker.unmarked(course.hand_ins)
    count = len(course.hand_ins)
    for done, file in enumerate(files, count - len(files)):
        end_time_slice()
        bar.progress(done / count, _("Marked {done} of {count}…", done=done, count=count))
        # In a new context each paper queues like a rerun, so others wait for one paper at most.
        Context().run(queued()(marker.mark), file, course.hand_ins[file])
    bar.empty()


def _chosen_question(session: Session, course: Course) -> int | None:
    """Draw the menu of tables, and return the chosen question, or None for the whole class."""
    marking = session.view(Marking)
    titles = {WHOLE_CLASS: _("All questions")} | {j: step_name(j) for j in course.questions}
    shown = marking.shown if marking.shown in titles else WHOLE_CLASS

    def choose(number: int) -> None:
        marking.shown = number

    menu(_("Question"), titles, bind(session, "results-question", shown, choose), labelled=False)
    return None if shown == WHOLE_CLASS else shown


def _gradebook_csv(course: Course, papers: list[Paper]) -> str:
    return to_csv(gradebook(course, papers))
