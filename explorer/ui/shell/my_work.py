"""The My work dialog: open, rename or delete any table or model, or forget them all."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

import streamlit as st
from htpy import Node, div, input, li, p, span, ul

from explorer.figures.actions import Action, act, handing
from explorer.lesson import Lesson
from explorer.lesson.history import History
from explorer.lesson.work import LONGEST_NAME
from explorer.lesson.work_item import milliseconds_now
from explorer.locales import _
from explorer.storage.translated_samples import in_language
from explorer.ui.controls import recent_work
from explorer.ui.controls.recent_work import Entry
from explorer.ui.course import saved_courses
from explorer.ui.runtime.components import html
from explorer.ui.runtime.forms import form
from explorer.ui.session import Session
from explorer.ui.shell import autosave

EVERYTHING = "everything"  # in place of an entry's key


@dataclass
class _Dialog:
    confirming: str | None = None  # the key of the entry that is about to be deleted
    is_done: bool = False


def button(session: Session) -> None:
    if st.button(_("My work"), icon=":material/history:", width="stretch", key="my-work"):
        dialog = session.view(_Dialog)
        dialog.confirming, dialog.is_done = None, False
        st.dialog(_("My work"), width="medium", on_dismiss="rerun")(show)(session)


def show(session: Session) -> None:
    with session.endpoint.lock:  # a dialog reruns by itself
        session.activate_language()
        if session.view(_Dialog).is_done:
            st.rerun()
        form(session, "work", _content(session), partial(_act, session))
        html(session, "work-state", None, state=autosave.for_browser(session))


def _content(session: Session) -> Node:
    entries = recent_work.entries(session)
    has_courses = session.view(saved_courses.Kept).labels
    if not (entries or has_courses or autosave.has_work(session.lesson)):
        return p[_("Nothing yet. Any table or model that you open, type or edit is listed here.")]
    return [
        ul(".work")[[_row(session, entry) for entry in entries]],
        p(".note")[_("Your work is kept in this browser only. Type over a title to rename it.")],
        _forgetting(session),
    ]


def _row(session: Session, entry: Entry) -> Node:
    label, key = entry.label, entry.key
    title = label.title(session.language)
    buttons = [
        act(".cure", "open", key, aria_label=_("Open {name}", name=title))[_("Open")],
        act(".plain", "ask", key, aria_label=_("Delete {name}", name=title))[_("Delete")],
    ]
    if session.view(_Dialog).confirming == key:
        buttons = [
            act(".cure", "delete", key)[_("Yes, delete")],
            act(".plain", "cancel")[_("Cancel")],
        ]
    name = input(
        handing("rename", key),
        value=label.name,
        placeholder=label.usual_title(session.language),
        aria_label=_("The name of {name}", name=label.usual_title(session.language)),
        maxlength=LONGEST_NAME,
    )
    details = [label.description, _age(entry.changed, session.language) if entry.changed else ""]
    return li[div[name, span(".note")[" · ".join(filter(None, details))]], buttons]


def _age(changed: int, language: str) -> str:
    from babel.dates import format_timedelta  # which the first page can do without

    seconds = (milliseconds_now() - changed) // 1000
    if seconds < 60:
        return _("just now")
    return format_timedelta(timedelta(seconds=-seconds), add_direction=True, locale=language)


def _forgetting(session: Session) -> Node:
    """Offer to leave no work behind on a shared computer."""
    if session.view(_Dialog).confirming != EVERYTHING:
        return p[act(".plain", "ask", EVERYTHING)[_("Forget my work")]]
    warning = _(
        "This removes your tables, models, courses and answers from this browser, in every "
        "tab, and cannot be undone. Files that you have saved stay."
    )
    buttons = act(".cure", "forget")[_("Forget it all")], act(".plain", "cancel")[_("Cancel")]
    return [p[warning], p(".buttons")[buttons]]


def _act(session: Session, action: Action) -> None:
    dialog = session.view(_Dialog)
    entries = {entry.key: entry for entry in recent_work.entries(session)}
    dialog.confirming = None
    match action:
        case ["open", str(key)] if key in entries:
            recent_work.open_entry(session, entries[key])
            dialog.is_done = True
        case ["rename", str(key), str(name)] if key in entries:
            recent_work.rename(session, entries[key], name)
        case ["ask", str(key)]:
            dialog.confirming = key
        case ["delete", str(key)] if key in entries:
            recent_work.delete(session, entries[key])
        case ["forget"]:
            session.view(autosave.Autosave).forgetting = True
            session.set(in_language(Lesson.opening(), session.language))
            session.history = History()
            dialog.is_done = True
