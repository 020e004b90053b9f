"""The teacher's dialog: the steps of their course, the ways to hand it out, and its results."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal
from urllib.parse import urlencode

import streamlit as st

from explorer.figures.actions import Action
from explorer.lesson.course import Course, in_language
from explorer.locales import Message, _
from explorer.storage import courses
from explorer.storage.course2 import LONGEST_TITLE
from explorer.ui.controls import dialogs
from explorer.ui.controls.address import warn_if_local
from explorer.ui.controls.dialogs import Dialog
from explorer.ui.controls.widgets import checkbox, plain, switch, text_box
from explorer.ui.course import drafting, figures, results, saved_courses, wording
from explorer.ui.course.files import file_name, new_uploads
from explorer.ui.runtime import katex, workers
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import component, html
from explorer.ui.runtime.downloads import download
from explorer.ui.session import Session


@dataclass
class _Panel:
    chosen: str = "steps"
    is_saving: bool = False


def show(session: Session, panel: str | None = None) -> None:
    view = session.view(_Panel)
    view.chosen = panel or view.chosen
    dialogs.show(session, DIALOG)


def _draw(session: Session) -> None:
    draft, panel = session.lesson.courses.draft, session.view(_Panel)
    if not draft:
        st.write(
            _(
                "A course is a series of pages, each set up by you, with a caption and a "
                "task. A step on the Practice page can be a question that students hand in."
            )
        )
        _ways_to_start(session)
        return
    titles = {
        "steps": _("Steps"),
        "out": _("Hand out"),
        "in": _("Results"),
        "open": _("Another course"),
    }
    switch(_("Panel"), titles, bind(session, "course-panel", panel.chosen, partial(show, session)))
    match panel.chosen:
        case "open":
            st.caption(
                _("This browser keeps each course that you have changed, and lists it here.")
            )
            _ways_to_start(session)
        case "out" if draft.steps:
            _hand_out(session, draft)
        case "in" if draft.steps:
            results.show(session, draft)
        case _:
            _steps(session, draft)
    katex.mount("course")


DIALOG = Dialog(Message("Your course"), _draw, "large")


def _ways_to_start(session: Session) -> None:
    """Offer the ways to start a course: from this page, the tour, a saved course or a file."""

    def begin(course: Course) -> None:
        drafting.begin(session, course)
        show(session, "steps")

    def begin_here() -> None:
        begin(Course())
        wording.add(session)

    def copy_tour() -> None:
        drafting.copy_tour(session)
        show(session, "steps")

    draft, sitting = session.lesson.courses.draft, session.lesson.courses.sitting
    with st.container(horizontal=True):
        here = partial(dialogs.try_change, session, begin_here)
        st.button(_("Begin with this page"), type="primary", on_click=here)
        st.button(_("Copy the tour"), on_click=partial(dialogs.try_change, session, copy_tour))
        if sitting and not (draft and draft.id == sitting.course.id):
            label = _("Change or mark “{title}”", title=plain(_title(session, sitting.course)))
            taken = partial(dialogs.try_change, session, partial(begin, sitting.course))
            st.button(label, on_click=taken)
    for key, earlier in saved_courses.earlier_drafts(session).items():
        label = _("Go on with “{title}”", title=plain(earlier.title or _("Untitled course")))
        label += f" ({earlier.steps})"
        fetch = partial(_open_saved, session, key)
        st.button(label, key=f"earlier-{key}", icon=":material/history:", on_click=fetch)
    for name, content in new_uploads(session, _("Open a course file"), many=False):
        dialogs.try_change(session, lambda: begin(_read(name, content)))  # noqa: B023
        st.rerun()


def _open_saved(session: Session, key: str) -> None:
    saved_courses.ask_for(session, key)
    show(session, "steps")


def _read(name: str, content: bytes) -> Course:
    return workers.for_file(content)(courses.from_named_file, name, content)


def _title(session: Session, course: Course) -> str:
    return in_language(course.title, session.language) or _("Untitled course")


def _steps(session: Session, draft: Course) -> None:
    def named(title: str) -> None:
        drafting.revise(session, replace(drafting.draft_of(session), title=title.strip()))

    title = bind(session, "course-title", in_language(draft.title, session.language), named)
    text_box(_("Title"), title, max_chars=LONGEST_TITLE, autocomplete="off")
    html(
        session,
        "course-steps",
        figures.steps(draft, session.language),
        partial(_act_on_step, session),
    )
    with st.container(horizontal=True):
        if draft.steps:
            st.button(
                _("Try it as a student"), type="primary", on_click=partial(_try_as_student, session)
            )
        if not drafting.is_trying(session):
            st.button(_("Add this page"), on_click=partial(wording.add, session))
        if draft.steps:
            _save_button(session, draft, "secondary")
        # The usual button lies behind the dialog.
        undo = partial(dialogs.try_change, session, session.undo)
        st.button(_("Undo"), on_click=undo, disabled=not session.history.past, key="course-undo")
    if drafting.has_unsaved_changes(session):
        st.caption(
            _(
                "This course has changes that are in no saved file. Only this browser keeps them, "
                "and a browser can clear its storage."
            )
        )


def _act_on_step(session: Session, action: Action) -> None:
    draft = drafting.draft_of(session)
    verb, number = action[0], int(action[1] or 0)
    if number >= len(draft.steps):  # a second click on a step that is gone
        return
    if verb == "change":
        wording.change(session, number, DIALOG)
    elif verb == "delete":
        deleted = Message("Deleted step {number}.", number=number + 1)
        session.delete(deleted, partial(drafting.revise, session, draft.without_step(number)))
    else:
        drafting.revise(session, draft.with_moved(number, int(action[2] or 0)))


def _try_as_student(session: Session) -> None:
    session.open_course(drafting.draft_of(session), 0)
    dialogs.show(session, None)


def _file_name(session: Session, draft: Course) -> str:
    return file_name(in_language(draft.title, session.language) or "my", "course.json")


def _save_button(session: Session, draft: Course, kind: Literal["primary", "secondary"]) -> None:
    """Draw the button that saves the course. Its press is stored, since saving causes a rerun."""
    panel = session.view(_Panel)

    def save() -> None:
        panel.is_saving = True
        drafting.note_saved(session)

    st.button(_("Save as a course file"), key="save-course", type=kind, on_click=save)
    if panel.is_saving:
        download(_file_name(session, draft), courses.to_file(draft))
        panel.is_saving = False


def _hand_out(session: Session, draft: Course) -> None:
    name = _file_name(session, draft)
    _save_button(session, draft, "primary")
    st.write(
        _(
            "Students open the file with “Open a file”. Or serve it with this command: its "
            "address opens the course, and Share shows its QR code."
        )
    )
    st.code(f"bayes-explorer {name} --host 0.0.0.0", language=None, wrap_lines=True)
    _link(session, draft)
    if draft.questions:
        st.caption(_("This is for practice, not for exams: the app itself can work any question."))


def _link(session: Session, draft: Course) -> None:
    def allowed(is_on: bool) -> None:
        drafting.revise(session, replace(drafting.draft_of(session), shares_tables=is_on))

    if not (packed := courses.to_link(draft)):
        st.info(_("This course is too large for a link, which holds 8,000 characters."))
        return
    if draft.is_private:
        binding = bind(session, "course-tables", draft.shares_tables, allowed)
        checkbox(_("Put my data in the link. Anyone with the link can read it."), binding)
    if draft.shares_tables or not draft.is_private:
        query = urlencode({"lang": session.language, "s": packed})
        words = {"copy": _("Copy the link"), "copied": _("Copied"), "label": _("The link")}
        home = (st.context.url or "").removesuffix(session.route)
        component("copy")(key="course-link", data={"text": f"{home}?{query}", **words})
        st.caption(
            _(
                "The link holds the course as it is now, and opens for whoever can reach this "
                "address. After a change, send it again."
            )
        )
        warn_if_local()
