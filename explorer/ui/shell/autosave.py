"""The server's end of autosave.js, which keeps the user's work in their own browser.

Each drawing of a page carries a record of the lesson. A larger table is fetched by the browser
once, as a base, and the record then holds only what differs from it.
"""

from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st
from htpy import p

from explorer.lesson import Lesson, work
from explorer.lesson.history import History
from explorer.lesson.pages import PAGES
from explorer.locales import Message, _
from explorer.storage import courses, records
from explorer.ui.controls import recent_work
from explorer.ui.controls.recent_work import Entry, Label, RecentWork
from explorer.ui.course import running, saved_courses
from explorer.ui.runtime.components import component, html
from explorer.ui.runtime.upload_stream import ReceivedFiles
from explorer.ui.session import Session
from explorer.ui.shell.links import link_to
from explorer.ui.shell.table_snapshots import TableSnapshots

KEY = "keeper"


@dataclass
class Autosave:
    awaited: bool = False  # the page waits to hear whether the browser has what its link lacks
    restored: bool = False
    failed: bool = False  # the browser refused to store something
    forgetting: bool = False
    edits_done: int = 0  # the number of the last edit that the table's editor has taken
    steps_done: int = 0  # and of the last press of Undo or Redo
    travels: int = 0  # and of the last press of the browser's Back or Forward in a course
    serial: int = 0  # tells the browser which state is the newest
    sent_for: object = None
    sent: dict[str, Any] = field(default_factory=dict)


def for_browser(session: Session) -> dict[str, Any]:
    """Return what the browser does with any change: its address, its record, and Undo."""
    autosave, history, deletion = session.view(Autosave), session.history, session.deletion
    recent_work.note_table(session)
    flags = {
        "undo": bool(history.past),
        "redo": bool(history.future),
        "awaited": autosave.awaited,
        "restored": autosave.restored,
        "forget": autosave.forgetting,
        "requests": dict(session.view(RecentWork).requests),
        "steps": autosave.steps_done,
        "done": autosave.edits_done,
        "travels": autosave.travels,
        "deletion": deletion and {"text": _(deletion.message), "number": deletion.number},
    }
    asked = session.lesson, session.lesson.origin, session.route, session.language, flags
    if autosave.sent_for != asked:
        autosave.serial += 1
        autosave.sent = {
            **flags,
            "visit": session.endpoint.token,
            "serial": autosave.serial,
            "address": link_to(session).query,
            "record": _record(session),
            "place": _place(session),
        }
        autosave.sent_for = asked
    return autosave.sent


def _place(session: Session) -> dict[str, Any] | None:
    tour = session.lesson.tour
    if not tour or tour.kind == "draft":
        return None
    return {"course": tour.course.id, "step": tour.step, "route": session.route}


def _record(session: Session) -> dict[str, Any]:
    lesson, bases = session.lesson, session.view(TableSnapshots)
    text = records.to_record(lesson, bases.base_of, bases.file_of, bases.is_too_large)
    label = Label.of_table(lesson)
    if bases.is_too_large(lesson) or _shows_steps_table(lesson):
        label = replace(label, own_table=False)
    entries = saved_courses.for_browser(session)
    of_courses = {name: path for entry in entries for name, path in entry["bases"].items()}
    return {
        "origin": lesson.origin,
        "table": lesson.data.source.token,
        "label": asdict(label),
        "listed": label.own_table or (work.has_answers_or_losses(lesson) and not lesson.tour),
        "items": recent_work.item_labels(lesson),
        "touring": bool(lesson.tour),
        "bases": bases.offered_for(lesson) | of_courses,
        "text": text,
        "courses": entries,
    }


def _shows_steps_table(lesson: Lesson) -> bool:
    """A course's table is kept with the course, and not once more for each step."""
    if not lesson.tour:
        return False
    shown, given = lesson.data.source, lesson.tour.given.lesson.data.source
    return (shown.sample, shown.file_name) == (given.sample, given.file_name)


def mount(session: Session) -> None:
    """Mount the script, with the Undo and Redo buttons, and say if the work is not being kept."""
    words = {
        "undo": _("Undo"),
        "redo": _("Redo"),
        "offline": _("No connection. Your changes will be sent when it is back."),
        "restoring": _("Bringing back your work…"),
    }
    data = {
        "state": for_browser(session),
        "words": words,
        "inbox": session.view(ReceivedFiles).path,
        "known": list(recent_work.tables_of_this_visit(session)),
        "listed": [
            *session.view(RecentWork).in_browser,
            *session.view(saved_courses.SavedCourses).labels,
        ],
        "wanted": session.view(RecentWork).wanted,
    }
    component("autosave")(
        key=KEY,
        data=data,
        on_step_change=partial(_step, session),
        on_travel_change=partial(_travel, session),
        on_report_change=partial(_hear, session),
    )
    warning = not_kept(session)
    html(session, "not-kept", warning and p(".note")[_(warning)])


def not_kept(session: Session) -> Message | None:
    lesson, bases = session.lesson, session.view(TableSnapshots)
    if bases.is_too_large(lesson) or (lesson.tour and bases.is_too_large(lesson.tour.own)):
        return Message(
            "Your table has over {cells:,} cells or {megabytes} MB, so your browser does not keep "
            "it, and a reload will lose it. Use “Save and export” to keep it.",
            cells=records.KEPT_CELLS,
            megabytes=records.KEPT_MEGABYTES,
        )
    if lesson.to_predict and not records.kept_file(lesson):
        return Message(
            "The file to predict has over {megabytes} MB, so your browser does not keep it.",
            megabytes=records.KEPT_MEGABYTES,
        )
    if session.view(Autosave).failed and has_work(lesson):
        return Message(
            "Your browser's storage is full or switched off, so a reload may lose your work. "
            "Use “Save and export” to keep it."
        )
    return None


def has_work(lesson: Lesson) -> bool:
    sitting = lesson.courses.sitting
    has_course = lesson.courses.draft or (sitting and sitting.has_answers)
    has_typed = work.has_own_table(lesson) or work.has_answers_or_losses(lesson)
    return bool(lesson.work or has_course or has_typed)


def _travel(session: Session) -> None:
    to = st.session_state.get(KEY, {}).get("travel")  # a change of page drops the state
    if to and to["number"] > session.view(Autosave).travels:
        session.view(Autosave).travels = to["number"]
        route = to["route"] if to["route"] in PAGES else ""
        place = to.get("course"), to.get("step", 0), route
        session.try_change(partial(running.return_to, session, *place))


def _step(session: Session) -> None:
    autosave = session.view(Autosave)
    for asked in st.session_state[KEY].get("step") or []:
        if asked["number"] > autosave.steps_done:
            autosave.steps_done = asked["number"]
            take = session.undo if asked["step"] == "undo" else session.redo
            take()


def _hear(session: Session) -> None:
    if report := st.session_state[KEY].get("report"):
        session.try_change(partial(hear, session, report))


def hear(session: Session, report: dict[str, Any]) -> None:
    """Take what the browser has: its list of earlier work, and perhaps a record to open."""
    autosave = session.view(Autosave)
    autosave.awaited = False
    autosave.failed = report["failed"]
    wanted = session.view(RecentWork).wanted or ""
    if report.get("purpose") == "wanted":
        session.view(RecentWork).wanted = None
    if report.get("purpose") == "reload":
        autosave.restored = True  # even if the record turns out to be damaged
    entry = session.view(RecentWork).in_browser.get(wanted)
    _list(session, report["entries"])
    if not report.get("text"):
        return
    files = session.view(ReceivedFiles).take()
    if report["purpose"] == "wanted" and wanted.startswith(saved_courses.PREFIX):
        saved_courses.open_saved(session, report["text"], files)
        return
    if entry and entry.label.kind:
        recent_work.open_item(
            session, replace(records.item_in(report["text"]), name=entry.label.name)
        )
        return
    own_courses, lost = saved_courses.after_reload(report.get("courses", ()), files)
    restored = records.from_record(
        report["text"], session.view(TableSnapshots).received(files), own_courses
    )
    if report["purpose"] == "reload":
        _reload(session, restored.lesson)
        session.problem = lost
    else:
        _open_earlier(session, restored, entry.label if entry else Label(), report["whole"])
    session.problem = restored.lost or session.problem


def _open_earlier(session: Session, restored: records.Restored, label: Label, whole: bool) -> None:
    """Open a table from another tab or visit, with every page's settings if they are its own."""
    lesson = replace(restored.lesson, table_name=label.name if label.own_table else "")
    if whole:
        session.swap(work.without_items(lesson) if restored.has_items_listed else lesson)
        if label.own_table:
            recent_work.go_to_table(session)
    elif restored.has_table:
        recent_work.open_table(session, lesson)


def _list(session: Session, entries: list[dict[str, Any]]) -> None:
    """Take the browser's list of what other tabs and visits have left."""
    of_courses = [entry for entry in entries if entry["key"].startswith(saved_courses.PREFIX)]
    session.view(saved_courses.SavedCourses).labels = {
        entry["key"]: saved_courses.Label(**entry["label"]) for entry in of_courses
    }
    session.view(RecentWork).in_browser = {
        entry["key"]: Entry(entry["key"], "browser", Label(**entry["label"]), entry["time"])
        for entry in entries
        if entry not in of_courses
    }


def _reload(session: Session, lesson: Lesson) -> None:
    """Put a lesson back. A served course that its teacher has changed since is taken as it is."""
    linked, left = session.lesson.tour, lesson.tour
    session.set(lesson)
    if linked and left and linked.kind == left.kind == "course":
        is_changed = not courses.is_same(linked.course, left.course)
        if is_changed and linked.course.id == left.course.id:
            session.open_course(linked.course, linked.step)
    session.history = History()
