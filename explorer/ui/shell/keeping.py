"""The server's end of keeper.js, which keeps the user's work in their own browser.

Each drawing of a page carries a record of the lesson. A larger table is fetched by the browser
once, as a base, and the record then holds only what differs from it.
"""

from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st
from htpy import p

from explorer.lesson import Lesson
from explorer.lesson.history import History
from explorer.lesson.work import has_own_table, has_own_work
from explorer.locales import Message, _
from explorer.storage import records
from explorer.ui.controls import shelf
from explorer.ui.controls.shelf import Label, Shelf
from explorer.ui.runtime.components import component, html
from explorer.ui.session import Session
from explorer.ui.shell.bases import Bases, received_file
from explorer.ui.shell.links import link_to

KEY = "keeper"


@dataclass
class Keeping:
    awaited: bool = False  # the page waits to hear whether the browser has what its link lacks
    restored: bool = False
    failed: bool = False  # the browser refused to store something
    forgetting: bool = False
    edits_done: int = 0  # the number of the last edit that the table's editor has taken
    steps_done: int = 0  # and of the last press of Undo or Redo
    serial: int = 0  # tells the browser which state is the newest
    sent_for: object = None
    sent: dict[str, Any] = field(default_factory=dict)


def for_browser(session: Session) -> dict[str, Any]:
    """Return what the browser does with any change: its address, its record, and Undo."""
    keeping, history = session.view(Keeping), session.history
    flags = {
        "undo": bool(history.past),
        "redo": bool(history.future),
        "awaited": keeping.awaited,
        "restored": keeping.restored,
        "forget": keeping.forgetting,
        "steps": keeping.steps_done,
        "done": keeping.edits_done,
    }
    asked = session.lesson, session.lesson.origin, session.route, session.language, flags
    if keeping.sent_for != asked:
        keeping.serial += 1
        keeping.sent = {
            **flags,
            "visit": session.wire.token,
            "serial": keeping.serial,
            "address": link_to(session).query,
            "record": _record(session),
        }
        keeping.sent_for = asked
    return keeping.sent


def _record(session: Session) -> dict[str, Any]:
    lesson, bases = session.lesson, session.view(Bases)
    text = records.to_record(lesson, bases.base_of, bases.is_too_large)
    label = Label.of(lesson)
    if bases.is_too_large(lesson):
        label = replace(label, own_table=False)
    return {
        "origin": lesson.origin,
        "table": lesson.data.source.token,
        "label": asdict(label),
        "listed": label.own_table or (has_own_work(lesson) and not lesson.tour),
        "touring": bool(lesson.tour),
        "bases": bases.offered_for(lesson),
        "text": text,
    }


def keeper(session: Session) -> None:
    """Mount the script, with the Undo and Redo buttons, and say if the work is not being kept."""
    words = {
        "undo": _("Undo"),
        "redo": _("Redo"),
        "offline": _("No connection. Your changes will be sent when it is back."),
    }
    data = {
        "state": for_browser(session),
        "words": words,
        "known": list(shelf.of_this_visit(session)),
        "listed": list(session.view(Shelf).labels),
        "wanted": session.view(Shelf).wanted,
    }
    component("keeper")(
        key=KEY,
        data=data,
        on_step_change=partial(_step, session),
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
    if session.view(Keeping).failed and (has_own_table(lesson) or has_own_work(lesson)):
        return Message(
            "Your browser's storage is full or switched off, so a reload may lose your work. "
            "Share saves it as a lesson file."
        )
    return None


def _step(session: Session) -> None:
    keeping = session.view(Keeping)
    for asked in st.session_state[KEY].get("step") or []:
        if asked["number"] > keeping.steps_done:
            keeping.steps_done = asked["number"]
            take = session.undo if asked["step"] == "undo" else session.redo
            take()


def _hear(session: Session) -> None:
    if report := st.session_state[KEY].get("report"):
        session.attempt(partial(hear, session, report))


def hear(session: Session, report: dict[str, Any]) -> None:
    """Take what the browser has: its list of earlier work, and perhaps a record to open."""
    keeping, kept = session.view(Keeping), session.view(Shelf)
    keeping.awaited = False
    keeping.failed = report["failed"]
    kept.labels = {entry["key"]: Label(**entry["label"]) for entry in report["entries"]}
    if report.get("purpose") == "wanted":
        kept.wanted = None
    if report.get("purpose") == "reload":
        keeping.restored = True  # even if the record turns out to be damaged
    if not report.get("text"):
        return
    bases = session.view(Bases).received(report["bases"])
    restored = records.from_record(report["text"], bases, partial(received_file, report["bases"]))
    if report["purpose"] == "reload":
        session.set(restored.lesson)
        session.history = History()
    elif report["whole"]:
        session.set(replace(restored.lesson, tour=session.lesson.tour))
    elif restored.whole:
        shelf.take_table_of(session, restored.lesson)
    if not restored.whole:
        session.problem = Message(
            "Your table could not be kept by the browser. Open its file again."
        )


def forget_button(session: Session) -> None:
    """Offer, once there is any work, to leave none behind on a shared computer."""
    if shelf.titles(session) or has_own_work(session.lesson):
        title = _("Forget my work")
        if st.button(title, icon=":material/delete:", type="tertiary", width="stretch"):
            st.dialog(title)(_confirm_forgetting)(session)


def _confirm_forgetting(session: Session) -> None:
    session.speak()
    st.write(
        _(
            "This removes your tables, scenes and answers from this browser, in every tab, and "
            "cannot be undone. Files that you have saved stay."
        )
    )
    if st.button(_("Forget it all"), type="primary"):
        session.view(Keeping).forgetting = True
        session.set(Lesson.opening())
        session.history = History()
        st.rerun()
