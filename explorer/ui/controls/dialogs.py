"""Keep one dialog open at a time, even when a change in it redraws the page behind."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import streamlit as st
from htpy import div, p

from explorer.figures.actions import act
from explorer.locales import Message, _
from explorer.ui.controls.recent_work import RecentWork
from explorer.ui.runtime.components import html, notice
from explorer.ui.session import Session


@dataclass(frozen=True)
class Dialog:
    title: Message
    draw: Callable[[Session], None]
    width: Literal["small", "medium", "large"] = "medium"
    holds_typing: bool = False  # if so, a click outside does not close it and lose the text


@dataclass
class _Open:
    dialog: Dialog | None = None
    problem: Message | None = None


def show(session: Session, dialog: Dialog | None) -> None:
    """Open a dialog in place of any other. None closes it."""
    view = session.view(_Open)
    view.dialog, view.problem = dialog, None


def button(session: Session, dialog: Dialog, icon: str, key: str, label: str = "") -> None:
    """Draw the button that opens a dialog. It bears the dialog's title unless it has a label."""
    opened = partial(show, session, dialog)
    text = label or _(dialog.title)
    st.button(text, icon=f":material/{icon}:", width="stretch", on_click=opened, key=key)


def try_change(session: Session, change: Callable[[], object]) -> None:
    """Make a change or, if it is refused, say why in the dialog and not behind it."""
    session.problem = None
    session.try_change(change)
    session.view(_Open).problem, session.problem = session.problem, None


def _deletion(session: Session, message: Message) -> None:
    """Repeat the page's Undo notice, which cannot be reached behind a dialog."""
    undo_notice = div(".notices.brief", role="status")[p[_(message), act("", "undo")[_("Undo")]]]
    html(session, "course-deletion", undo_notice, lambda _action: session.undo())


def draw(session: Session) -> None:
    """Draw the open dialog, if there is one."""
    view = session.view(_Open)
    if not (dialog := view.dialog):
        return
    behind = session.lesson, session.view(RecentWork).wanted

    def content() -> None:
        with session.endpoint.lock:  # a dialog reruns by itself
            session.activate_language()
            now = session.lesson, session.view(RecentWork).wanted
            if view.dialog is not dialog or now != behind:
                st.rerun()
            with st.container():  # always there, so that what is typed below stays
                if view.problem:
                    notice(session, "course-problem", view.problem)
            dialog.draw(session)
            if session.deletion:
                _deletion(session, session.deletion.message)

    closed = partial(show, session, None)
    frame = st.dialog(
        _(dialog.title), width=dialog.width, dismissible=not dialog.holds_typing, on_dismiss=closed
    )
    frame(content)()
