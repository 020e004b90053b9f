"""The student's dialog: a name, what has been answered, and the file to hand in."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from explorer.lesson import touring
from explorer.lesson.course import Sitting
from explorer.lesson.hand_ins import hand_in, paper, person
from explorer.lesson.practice import LONGEST_NAME
from explorer.locales import Message, _
from explorer.storage import hand_ins
from explorer.ui.course import dialogs, figures
from explorer.ui.course.dialogs import Dialog
from explorer.ui.course.files import file_name
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import component, html
from explorer.ui.runtime.outbox import offer
from explorer.ui.session import Session


@dataclass
class _Saving:
    is_asked: bool = False

    def ask(self) -> None:
        self.is_asked = True


def show(session: Session) -> None:
    dialogs.show(session, Dialog(Message("Hand in"), _draw, "small"))


def _draw(session: Session) -> None:
    sitting = touring.courses_in(session.lesson).sitting
    if not sitting:  # Undo has taken it away
        dialogs.show(session, None)
        st.rerun()
    name = bind(session, "hand-in-name", sitting.student, partial(_rename, session))
    st.text_input(_("Your name"), max_chars=LONGEST_NAME, **name)
    if _has_variants(sitting):
        st.caption(_("Your variant follows from your name. Another name gets other questions."))
    handed = hand_in(sitting, session.language)
    html(session, "answered", figures.answered(sitting.course, paper(sitting.course, "", handed)))
    # Leaving the name's box redraws everything, which a plain button's press would not outlive.
    saving = session.view(_Saving)
    st.button(
        _("Save the file to hand in"), key="save-hand-in", type="primary", on_click=saving.ask
    )
    if saving.is_asked and person(sitting.student):
        name_of_file = file_name(f"{sitting.student} {handed.title}", "hand-in.json")
        file = {"name": name_of_file, "path": offer(hand_ins.to_file(handed))}
        component("download")(key="unseen-hand-in", data=file)
    elif saving.is_asked:
        st.warning(_("Type your name first."))
    saving.is_asked = False
    st.caption(_("Send the file to your teacher. It holds your name and what you typed, no more."))
    st.caption(_("This is for practice, not for exams: the app itself can work any question."))


def _has_variants(sitting: Sitting) -> bool:
    return any(step.lesson.practice.variants for step in sitting.course.questions.values())


def _rename(session: Session, name: str) -> None:
    if sitting := touring.courses_in(session.lesson).sitting:
        renamed = replace(sitting, student=name.strip())
        session.set(touring.with_sitting(session.lesson, renamed))
