"""The server's end of autosave.js, which keeps the user's work in their own browser.

Each drawing of a page carries a record of the lesson. A larger table is fetched by the browser
once, as a base, and the record then holds only what differs from it.
"""

from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, get_args

import streamlit as st
from htpy import p

from explorer.lesson import Lesson
from explorer.lesson.history import History
from explorer.lesson.work import has_own_table, has_own_work
from explorer.locales import Message, _
from explorer.storage import courses, records
from explorer.storage.translated_samples import in_language
from explorer.storage.version2 import Route
from explorer.ui.controls import recent_work
from explorer.ui.controls.recent_work import Label, RecentWork
from explorer.ui.course import running, saved_courses
from explorer.ui.runtime.components import component, html
from explorer.ui.runtime.upload_stream import Inbox
from explorer.ui.session import Session
from explorer.ui.shell.links import link_to
from explorer.ui.shell.table_snapshots import Bases

KEY = "keeper"
_WITHOUT_TABLE = ("boundaries", "network", "markov", "practice")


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
    keeping, history, deletion = session.view(Autosave), session.history, session.deletion
    flags = {
        "undo": bool(history.past),
        "redo": bool(history.future),
        "awaited": keeping.awaited,
        "restored": keeping.restored,
        "forget": keeping.forgetting,
        "steps": keeping.steps_done,
        "done": keeping.edits_done,
        "travels": keeping.travels,
        "deletion": deletion and {"text": _(deletion.message), "number": deletion.number},
    }
    asked = session.lesson, session.lesson.origin, session.route, session.language, flags
    if keeping.sent_for != asked:
        keeping.serial += 1
        keeping.sent = {
            **flags,
            "visit": session.endpoint.token,
            "serial": keeping.serial,
            "address": link_to(session).query,
            "record": _record(session),
            "place": _place(session),
        }
        keeping.sent_for = asked
    return keeping.sent


def _place(session: Session) -> dict[str, Any] | None:
    tour = session.lesson.tour
    if not tour or tour.kind == "draft":
        return None
    return {"course": tour.course.id, "step": tour.step, "route": session.route}


def _record(session: Session) -> dict[str, Any]:
    lesson, bases = session.lesson, session.view(Bases)
    text = records.to_record(lesson, bases.base_of, bases.file_of, bases.is_too_large)
    label = Label.of(lesson)
    if bases.is_too_large(lesson) or _shows_steps_table(lesson):
        label = replace(label, own_table=False)
    entries = saved_courses.for_browser(session)
    of_courses = {name: path for entry in entries for name, path in entry["bases"].items()}
    return {
        "origin": lesson.origin,
        "table": lesson.data.source.token,
        "label": asdict(label),
        "listed": label.own_table or (has_own_work(lesson) and not lesson.tour),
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


def keeper(session: Session) -> None:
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
        "inbox": session.view(Inbox).path,
        "known": list(recent_work.of_this_visit(session)),
        "listed": [*session.view(RecentWork).labels, *session.view(saved_courses.Kept).labels],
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
    lesson, bases = session.lesson, session.view(Bases)
    if bases.is_too_large(lesson) or (lesson.tour and bases.is_too_large(lesson.tour.own)):
        return Message(
            "Your table has over {cells:,} cells or {megabytes} MB, so your browser does not keep "
            "it, and a reload will lose it. Share saves it as a lesson file.",
            cells=records.KEPT_CELLS,
            megabytes=records.KEPT_MEGABYTES,
        )
    if lesson.to_predict and not records.kept_file(lesson):
        return Message(
            "The file to predict has over {megabytes} MB, so your browser does not keep it.",
            megabytes=records.KEPT_MEGABYTES,
        )
    if session.view(Autosave).failed and (has_own_table(lesson) or _has_work(lesson)):
        return Message(
            "Your browser's storage is full or switched off, so a reload may lose your work. "
            "Share saves it as a lesson file."
        )
    return None


def _has_work(lesson: Lesson) -> bool:
    sitting = lesson.courses.sitting
    return has_own_work(lesson) or bool(lesson.courses.draft or (sitting and sitting.has_answers))


def _travel(session: Session) -> None:
    to = st.session_state.get(KEY, {}).get("travel")  # a change of page drops the state
    if to and to["number"] > session.view(Autosave).travels:
        session.view(Autosave).travels = to["number"]
        route = to["route"] if to["route"] in get_args(Route) else ""
        place = to.get("course"), to.get("step", 0), route
        session.try_change(partial(running.return_to, session, *place))


def _step(session: Session) -> None:
    keeping = session.view(Autosave)
    for asked in st.session_state[KEY].get("step") or []:
        if asked["number"] > keeping.steps_done:
            keeping.steps_done = asked["number"]
            take = session.undo if asked["step"] == "undo" else session.redo
            take()


def _hear(session: Session) -> None:
    if report := st.session_state[KEY].get("report"):
        session.try_change(partial(hear, session, report))


def hear(session: Session, report: dict[str, Any]) -> None:
    """Take what the browser has: its list of earlier work, and perhaps a record to open."""
    keeping = session.view(Autosave)
    keeping.awaited = False
    keeping.failed = report["failed"]
    wanted = session.view(RecentWork).wanted or ""
    if report.get("purpose") == "wanted":
        session.view(RecentWork).wanted = None
    if report.get("purpose") == "reload":
        keeping.restored = True  # even if the record turns out to be damaged
    _list(session, report["entries"])
    if not report.get("text"):
        return
    files = session.view(Inbox).take()
    if report["purpose"] == "wanted" and wanted.startswith(saved_courses.PREFIX):
        saved_courses.take_back(session, report["text"], files)
        return
    own, lost = saved_courses.after_reload(report.get("courses", ()), files)
    restored = records.from_record(report["text"], session.view(Bases).received(files), own)
    if report["purpose"] == "reload":
        _reload(session, restored.lesson)
        session.problem = lost
    elif report["whole"]:
        session.swap(restored.lesson)
    elif restored.has_table:
        session.set(session.lesson.with_table_of(restored.lesson))
    session.problem = restored.lost or session.problem


def _list(session: Session, entries: list[dict[str, Any]]) -> None:
    labels = {entry["key"]: entry["label"] for entry in entries}
    of_courses = {key: own for key, own in labels.items() if key.startswith(saved_courses.PREFIX)}
    others = {key: own for key, own in labels.items() if key not in of_courses}
    session.view(saved_courses.Kept).labels = {
        key: saved_courses.Label(**own) for key, own in of_courses.items()
    }
    session.view(RecentWork).labels = {key: Label(**own) for key, own in others.items()}


def _reload(session: Session, lesson: Lesson) -> None:
    """Put a lesson back. A served course that its teacher has changed since is taken as it is."""
    linked, left = session.lesson.tour, lesson.tour
    session.set(lesson)
    if linked and left and linked.kind == left.kind == "course":
        is_changed = not courses.is_same(linked.course, left.course)
        if is_changed and linked.course.id == left.course.id:
            session.open_course(linked.course, linked.step)
    session.history = History()


def earlier_button(session: Session) -> None:
    """Offer the last piece of work from another tab, on pages that may have no list of tables."""
    lesson, kept_elsewhere = session.lesson, session.view(RecentWork).labels
    is_fresh = not (lesson.tour or has_own_table(lesson) or has_own_work(lesson))
    if kept_elsewhere and is_fresh and session.route in _WITHOUT_TABLE:
        take = partial(recent_work.take, session, next(iter(kept_elsewhere)))
        st.button(_("My earlier work"), icon=":material/history:", width="stretch", on_click=take)


def forget_button(session: Session) -> None:
    """Offer, once there is any work, to leave none behind on a shared computer."""
    if (
        recent_work.titles(session)
        or session.view(saved_courses.Kept).labels
        or _has_work(session.lesson)
    ):
        title = _("Forget my work")
        if st.button(title, icon=":material/delete:", type="tertiary", width="stretch"):
            st.dialog(title)(_confirm_forgetting)(session)


def _confirm_forgetting(session: Session) -> None:
    session.activate_language()
    st.write(
        _(
            "This removes your tables, scenes, courses and answers from this browser, in every "
            "tab, and cannot be undone. Files that you have saved stay."
        )
    )
    if st.button(_("Forget it all"), type="primary"):
        session.view(Autosave).forgetting = True
        session.set(in_language(Lesson.opening(), session.language))
        session.history = History()
        st.rerun()
