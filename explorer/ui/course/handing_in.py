"""The student's dialog: a name, what has been answered, and the file to hand in."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from explorer.lesson import course_navigation
from explorer.lesson.course import Courses, Sitting
from explorer.lesson.hand_ins import filled_in, hand_in, renamed
from explorer.lesson.practice import LONGEST_NAME, person
from explorer.locales import Message, _
from explorer.storage import hand_ins
from explorer.storage.course2 import LONGEST_NUMBER
from explorer.ui.controls import dialogs
from explorer.ui.controls.dialogs import Dialog
from explorer.ui.controls.widgets import plain, text_box
from explorer.ui.course import figures
from explorer.ui.course.files import file_name
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html
from explorer.ui.runtime.downloads import download
from explorer.ui.session import Session


@dataclass
class _Saving:
    is_asked: bool = False

    def ask(self) -> None:
        self.is_asked = True


def show(session: Session) -> None:
    dialogs.show(session, Dialog(Message("Hand in"), _draw, "small"))


def _draw(session: Session) -> None:
    sitting = course_navigation.courses_in(session.lesson).sitting
    if not sitting:  # Undo has taken it away
        dialogs.show(session, None)
        st.rerun()
    name = bind(session, "hand-in-name", sitting.name, partial(_rename, session))
    text_box(_("Your name"), name, max_chars=LONGEST_NAME)
    number = bind(session, "hand-in-number", sitting.student_number, partial(_renumber, session))
    text_box(_("Student number (optional)"), number, max_chars=LONGEST_NUMBER)
    html(session, "answered", figures.answered(filled_in(sitting)))
    # Leaving the name's box causes a rerun that would lose a plain button's press, so store it.
    saving = session.view(_Saving)
    st.button(
        _("Save the file to hand in"), key="save-hand-in", type="primary", on_click=saving.ask
    )
    if saving.is_asked and person(sitting.name):
        if not sitting.is_handed_in:
            _note_handed_in(session, sitting)
            st.rerun()  # the whole page, so that the browser stores it
        handed = hand_in(sitting, session.language)
        name_of_file = file_name(f"{sitting.name} {handed.title}", "hand-in.json")
        download(name_of_file, hand_ins.to_file(handed))
    elif saving.is_asked:
        st.warning(_("Type your name first."))
    saving.is_asked = False
    if sitting.signed is not None:  # below the button, which must not move while it is pressed
        st.info(
            _(
                "Your answers stay. The file says that your variant is that of “{name}”.",
                name=plain(sitting.student),
            )
        )
    if sitting.course.holds_back:
        st.caption(_("Saving shows your marks. If you then change an answer, a new file says so."))
    st.caption(_("Send the file to your teacher. It holds your name, number and answers, no more."))
    st.caption(_("This is for practice, not for exams: the app itself can work any question."))


def _note_handed_in(session: Session, sitting: Sitting) -> None:
    """Record that the file has been saved. This adds nothing to Undo."""
    handed_in = replace(sitting, is_handed_in=True)
    session.lesson = session.lesson.changed(Courses, {"sitting": handed_in})


def _renumber(session: Session, number: str) -> None:
    if sitting := course_navigation.courses_in(session.lesson).sitting:
        session.change(Courses, sitting=replace(sitting, student_number=number.strip()))


def _rename(session: Session, name: str) -> None:
    if sitting := course_navigation.courses_in(session.lesson).sitting:
        session.set(course_navigation.with_sitting(session.lesson, renamed(sitting, name.strip())))
