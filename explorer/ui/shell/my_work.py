"""The My work dialog: open, rename or delete any table or model, or forget them all."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from htpy import Node, div, input, li, p, span, ul

from explorer.figures.actions import Action, act, handing
from explorer.lesson import Lesson
from explorer.lesson.history import History
from explorer.lesson.work import LONGEST_NAME
from explorer.lesson.work_item import milliseconds_now
from explorer.locales import Message, _
from explorer.storage.translated_samples import in_language
from explorer.ui.controls import dialogs, recent_work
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


def _draw(session: Session) -> None:
    form(session, "work", _content(session), partial(_act, session))
    html(session, "work-state", None, state=autosave.for_browser(session))


def _content(session: Session) -> Node:
    entries = recent_work.entries(session)
    has_courses = session.view(saved_courses.SavedCourses).labels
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
        act(".fix", "open", key, aria_label=_("Open {name}", name=title))[_("Open")],
        act(".plain", "ask", key, aria_label=_("Delete {name}", name=title))[_("Delete")],
    ]
    if session.view(_Dialog).confirming == key:
        buttons = [
            act(".fix", "delete", key)[_("Yes, delete")],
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
    buttons = act(".fix", "forget")[_("Forget it all")], act(".plain", "cancel")[_("Cancel")]
    return [p[warning], p(".buttons")[buttons]]


def _act(session: Session, action: Action) -> None:
    dialog = session.view(_Dialog)
    entries = {entry.key: entry for entry in recent_work.entries(session)}
    dialog.confirming = None
    match action:
        case ["open", str(key)] if key in entries:
            recent_work.open_entry(session, entries[key])
            dialogs.show(session, None)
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
            dialogs.show(session, None)


DIALOG = dialogs.Dialog(Message("My work"), _draw)
