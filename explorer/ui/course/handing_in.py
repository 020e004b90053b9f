"""The student's dialog: a name, what has been answered, and the file to hand in."""

from dataclasses import dataclass, replace

import streamlit as st

from explorer.lesson import course_navigation
from explorer.lesson.course import Sitting
from explorer.lesson.hand_ins import filled_in, hand_in, renamed
from explorer.lesson.practice import LONGEST_NAME, person
from explorer.locales import Message, _
from explorer.storage import hand_ins
from explorer.storage.course2 import LONGEST_NUMBER
from explorer.ui.controls import dialogs
from explorer.ui.controls.dialogs import Dialog
from explorer.ui.controls.widgets import plain
from explorer.ui.course import figures
from explorer.ui.course.files import file_name
from explorer.ui.runtime.components import html
from explorer.ui.runtime.downloads import download
from explorer.ui.session import Session


@dataclass
class _Saving:
    is_due: bool = False


def show(session: Session) -> None:
    dialogs.show(session, Dialog(Message("Hand in"), _draw, "small"))


def _draw(session: Session) -> None:
    sitting = course_navigation.courses_in(session.lesson).sitting
    if not sitting:  # Undo has taken it away
        dialogs.show(session, None)
        st.rerun()
    html(session, "answered", figures.answered(filled_in(sitting)))
    # In a form, leaving a box reruns nothing. Streamlit would rebuild the dialog, and lose whatever
    # is being typed in the other box.
    with st.form("hand-in", border=False, enter_to_submit=False):
        name = st.text_input(_("Your name"), sitting.name, LONGEST_NAME)
        label = _("Student number (optional)")
        number = st.text_input(label, sitting.student_number, LONGEST_NUMBER)
        label = _("Save the file to hand in")
        is_pressed = st.form_submit_button(label, key="save-hand-in", type="primary")
    saving = session.view(_Saving)
    if is_pressed and person(name):
        _sign(session, sitting, name.strip(), number.strip())
        saving.is_due = True
        st.rerun()  # the whole page, so that it shows its marks and the browser stores them
    if is_pressed:
        st.warning(_("Type your name first."))
    if saving.is_due:
        handed = hand_in(sitting, session.language)
        name_of_file = file_name(f"{sitting.name} {handed.title}", "hand-in.json")
        download(name_of_file, hand_ins.to_file(handed))
        saving.is_due = False
    if sitting.signed is not None:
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


def _sign(session: Session, sitting: Sitting, name: str, number: str) -> None:
    """Take the name and the number, and record that the work is handed in."""
    if name != sitting.name:
        sitting = renamed(sitting, name)
    signed = replace(sitting, student_number=number, is_handed_in=True)
    session.set(course_navigation.with_sitting(session.lesson, signed))
