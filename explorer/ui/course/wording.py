"""The dialog in which a step gets its caption and its task."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st
from htpy import div, p

from explorer.lesson import course_navigation
from explorer.lesson.course import CourseStep, Text, in_language
from explorer.locales import Message, _
from explorer.storage.course2 import LONGEST_CAPTION, LONGEST_TASK
from explorer.ui.controls import captions, dialogs
from explorer.ui.controls.dialogs import Dialog
from explorer.ui.course import drafting
from explorer.ui.runtime import katex
from explorer.ui.runtime.components import component, html
from explorer.ui.session import Session

CAPTION, TASK, QUESTION = "step-caption", "step-task", "step-question"
DRAFT, PREVIEW = "unseen-step-text", "unseen-step-preview"
_Fields = tuple[str, str, bool]  # the caption, the task, and whether the step is a question


@dataclass
class _Typing:
    step: int | None = None  # whose dialog was opened last. None is a new step's
    restored: _Fields | None = None  # from before a reload
    latest: _Fields | None = None  # as of the last pause in the typing


def keep_typing(session: Session, back: Dialog) -> None:
    """Mount the script that carries an open dialog's fields over a reload."""
    step, fields = session.view(_Typing).step, [CAPTION, TASK, QUESTION]
    data = {"step": step, "fields": fields, "visit": session.endpoint.token}
    component("step_text")(key=DRAFT, data=data, on_typed_change=partial(_reopen, session, back))


def _reopen(session: Session, back: Dialog) -> None:
    """Open the dialog again after a reload, with the text that was typed in it."""
    if not (typed := st.session_state.get(DRAFT, {}).get("typed")):
        return
    if typed["step"] is None:
        add(session)
    else:
        change(session, typed["step"], back)
    session.view(_Typing).restored = _reported(typed)


def _reported(typed: dict[str, Any]) -> _Fields:
    caption, task = typed["caption"][:LONGEST_CAPTION], typed["task"][:LONGEST_TASK]
    return caption, task, bool(typed.get("question"))


def add(session: Session) -> None:
    """Open the dialog that adds the current page as a step."""
    typing = session.view(_Typing)
    typing.step = typing.restored = typing.latest = None
    dialogs.show(session, Dialog(Message("Add as a step"), _draw_new_step, holds_typing=True))


def change(session: Session, number: int, back: Dialog) -> None:
    """Open the dialog that edits a step. `back` is the dialog to return to."""
    typing = session.view(_Typing)
    typing.step, typing.restored, typing.latest = number, None, None
    title = Message("Step {number}", number=number + 1)
    dialogs.show(
        session, Dialog(title, partial(_draw_existing_step, number, back), holds_typing=True)
    )


def _draw_new_step(session: Session) -> None:
    number = len(drafting.draft_of(session).steps)

    def added() -> None:
        shown = course_navigation.as_step(session.route, session.lesson, _is_question())
        drafting.put(session, number, _with_typed_texts(session, shown))
        dialogs.show(session, None)

    with st.form("step-new", border=False):
        st.caption(_("This page, as it is now, becomes step {number}.", number=number + 1))
        fields = _fields(session, CourseStep(session.route, session.lesson), is_question=True)
        with st.container(horizontal=True):
            save = partial(dialogs.try_change, session, added)
            st.form_submit_button(_("Add"), type="primary", on_click=save)
            close = partial(dialogs.show, session, None)
            st.form_submit_button(_("Cancel"), type="tertiary", on_click=close)
    _preview(session, f"{number + 1}/{number + 1}", fields)


def _draw_existing_step(number: int, back: Dialog, session: Session) -> None:
    steps = drafting.draft_of(session).steps
    if number >= len(steps):  # Undo has taken it away
        dialogs.show(session, back)
        st.rerun()
    old = steps[number]

    def saved(opens_page: bool) -> None:
        step = old
        if old.route == "practice" and _is_question() != old.is_question:
            step = replace(
                old, lesson=course_navigation.as_step(old.route, old.lesson, _is_question()).lesson
            )
        if (step := _with_typed_texts(session, step)) != old:
            drafting.put(session, number, step)
        if opens_page:
            drafting.open_page(session, number)
        dialogs.show(session, None if opens_page else back)

    with st.form(f"step-{number}", border=False):
        fields = _fields(session, old, old.is_question)
        with st.container(horizontal=True):
            for label, opens_page in [(_("Save"), False), (_("Change its page"), True)]:
                save = partial(dialogs.try_change, session, partial(saved, opens_page))
                kind = "secondary" if opens_page else "primary"
                st.form_submit_button(label, type=kind, on_click=save)  # type: ignore[arg-type]
            back_again = partial(dialogs.show, session, back)
            st.form_submit_button(_("Cancel"), type="tertiary", on_click=back_again)
    _preview(session, f"{number + 1}/{len(steps)}", fields)


def _fields(session: Session, step: CourseStep, is_question: bool) -> _Fields:
    """Draw the form's fields, and return what they hold at first."""
    caption, task = (in_language(text, session.language) for text in (step.caption, step.task))
    caption, task, is_question = session.view(_Typing).restored or (caption, task, is_question)
    st.text_area(_("Caption: what to notice"), caption, max_chars=LONGEST_CAPTION, key=CAPTION)
    st.text_area(_("Task: what to try"), task, max_chars=LONGEST_TASK, key=TASK, height=68)
    st.caption(_("While you present, only the task is shown, so it should not tell the answer."))
    if step.route == "practice":
        st.checkbox(_("A question: students answer it, and hand it in"), is_question, key=QUESTION)
        st.caption(_("Hints, solutions and variants are under “Set for students”."))
    return caption, task, is_question and step.route == "practice"


def _preview(session: Session, place: str, first: _Fields) -> None:
    """Show the step's banner as it is typed. It is below the buttons, so that they hold still."""
    typing = session.view(_Typing)

    def note_typed() -> None:
        if typed := st.session_state.get(PREVIEW, {}).get("typed"):
            typing.latest = _reported(typed)

    hint = _("Markdown and formulas work: **bold**, $p(x|y)$. Students will see:")
    banner = captions.banner(place, *(typing.latest or first))
    html(session, "step-preview", [p(".aside")[hint], div(".step-preview")[banner]])
    data = {"fields": [CAPTION, TASK, QUESTION]}
    component("step_preview")(key=PREVIEW, data=data, on_typed_change=note_typed)
    katex.mount("preview")


def _is_question() -> bool:
    return bool(st.session_state.get(QUESTION))


def _with_typed_texts(session: Session, step: CourseStep) -> CourseStep:
    def typed(key: str, old: Text) -> Text:
        """Return a field's text. If edited, it replaces the translations, which are outdated."""
        new: str = st.session_state[key].strip()
        return old if new == in_language(old, session.language).strip() else new

    return replace(step, caption=typed(CAPTION, step.caption), task=typed(TASK, step.task))
