"""The bar of the tour or of a teacher's course, and the Courses dialog that starts them."""

from functools import partial

import streamlit as st

from explorer.lesson import course_navigation
from explorer.lesson.course import Tour, in_language
from explorer.locales import Message, _
from explorer.ui.controls import captions, dialogs
from explorer.ui.controls.widgets import plain
from explorer.ui.course import (
    drafting,
    handing_in,
    running,
    saved_courses,
    wording,
    writing,
)
from explorer.ui.course.running import go, leave
from explorer.ui.runtime import katex
from explorer.ui.runtime.components import html
from explorer.ui.session import Session


def _draw_dialog(session: Session) -> None:
    if not session.lesson.tour:
        st.write(_("The tour goes through the lesson step by step, with something to try at each."))
        step = session.view(running.Bookmark).step
        label = _("Resume the tour") if step else _("Take the tour")
        st.button(label, icon=":material/tour:", on_click=partial(_take_tour, session, step))
    st.write(
        _(
            "For teachers: a course is your own series of pages, with captions and marked "
            "questions. Students open it by its link, or with “Open a file”."
        )
    )
    if not _is_changing_step(session):
        _writing_button(session, "write-course")


def _take_tour(session: Session, step: int) -> None:
    dialogs.show(session, None)
    running.take_tour(session, step)


def _is_changing_step(session: Session) -> bool:
    return bool(session.lesson.tour and session.lesson.tour.kind == "draft")


def _writing_button(session: Session, key: str) -> None:
    draft = session.lesson.courses.draft
    label = _("My course ({count})", count=len(draft.steps)) if draft else _("Write a course")
    st.button(label, icon=":material/list:", on_click=partial(writing.show, session), key=key)


def shortcuts(session: Session) -> None:
    """Draw the sidebar's buttons for a course that the user is writing, or has left unfinished."""
    draft, sitting = session.lesson.courses.draft, session.lesson.courses.sitting
    if sitting and not session.lesson.tour and not (draft and draft.id == sitting.course.id):
        resume = partial(session.open_course, sitting.course, sitting.step)
        st.button(_("Resume the course"), icon=":material/resume:", on_click=resume)
    if not draft:
        return
    if not drafting.is_trying(session):
        st.button(_("Add as a step"), icon=":material/add:", on_click=partial(wording.add, session))
    if not _is_changing_step(session):
        _writing_button(session, "course")
        if drafting.has_unsaved_changes(session):
            st.caption(_("The course has changes that are in no saved file."))
    wording.keep_typing(session, back=writing.DIALOG)


def text(session: Session) -> None:
    if not (tour := session.lesson.tour):
        return
    step, language = tour.given, session.language
    caption, task = (in_language(words, language) for words in (step.caption, step.task))
    place = f"{tour.step + 1}/{len(tour.course.steps)}"
    if tour.kind == "draft":
        place = _("Changing step {number}.", number=tour.step + 1)
    # At the projector the teacher does the telling, and the caption would give the answer away.
    told = "" if session.lesson.presenting else caption
    with st.container(key="tour"):
        html(session, "step-words", captions.banner(place, told, task, step.is_question))
        if "$" in told + task:
            katex.mount("banner")


def controls(session: Session) -> None:
    if not (tour := session.lesson.tour):
        return
    if tour.kind == "course":
        _for_a_student(session, tour)
    with st.container(horizontal=True, wrap=False, gap="xsmall", width="content"):
        if tour.kind == "draft":
            save = partial(session.try_change, partial(drafting.save_page, session))
            st.button(_("Save the step"), type="primary", on_click=save)
            st.button(_("Cancel"), on_click=partial(leave, session, 0))
        else:
            _onward(session, tour)


def _onward(session: Session, tour: Tour) -> None:
    is_handed_in = bool(tour.course.questions) and not session.lesson.presenting
    is_last, hand_in = tour.step + 1 == len(tour.course.steps), partial(handing_in.show, session)
    if not is_last:
        onward, action = _("Continue"), partial(go, session, tour.step + 1)
    elif is_handed_in:
        onward, action = _("Hand in"), hand_in
    else:
        onward, action = _("Finish"), partial(leave, session, 0)
    if is_handed_in and not is_last and tour.step >= max(tour.course.questions):
        st.button(_("Hand in"), on_click=hand_in)
    back = partial(go, session, tour.step - 1)
    st.button(_("Back"), disabled=not tour.step, on_click=back, key="tour-back")
    st.button(onward, type="primary", on_click=action, key="tour-next")
    if not session.lesson.presenting:
        st.button(_("Leave"), on_click=partial(leave, session, tour.step), key="tour-leave")


def _for_a_student(session: Session, tour: Tour) -> None:
    """Offer earlier answers back, and the question itself once another page has changed it."""
    if course_navigation.has_strayed(session.lesson, session.route):
        st.button(_("Return to the question"), on_click=partial(go, session, tour.step))
    if session.lesson.presenting:
        return
    for key, label in saved_courses.earlier_answers(session).items():
        words = _("Bring back my answers")
        if label.student:
            words = _("Bring back the answers of {name}", name=plain(label.student[:30]))
        st.button(
            words, icon=":material/history:", on_click=partial(saved_courses.ask_for, session, key)
        )


DIALOG = dialogs.Dialog(Message("Courses"), _draw_dialog, "small")
