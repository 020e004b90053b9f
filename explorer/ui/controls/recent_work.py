"""My work: the user's tables and models in one list, the newest first.

An entry is a model in the lesson, a table in this visit's history, or anything that the browser
has kept from another tab or visit. `autosave.js` keeps all three.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal
from weakref import WeakKeyDictionary
from zlib import crc32

from explorer.lesson import Lesson, work
from explorer.lesson.pages import PAGES
from explorer.lesson.work_item import ItemKind, WorkItem, milliseconds_now
from explorer.lesson.work_kinds import KINDS
from explorer.locales import _
from explorer.storage.lessons import is_near
from explorer.storage.translated_samples import in_language
from explorer.tables import samples
from explorer.tables.dataset import Dataset
from explorer.tables.table import abbreviated_list
from explorer.ui.session import Session


@dataclass(frozen=True)
class Label:
    """What an entry is known by, in any language. The browser stores these fields."""

    file: str | None = None
    sample: str | None = None
    columns: str = ""  # or a model's classes, nodes or states
    own_table: bool = False
    rows: int | None = None
    kind: ItemKind | None = None  # None for a table, and for a whole lesson
    name: str = ""
    checksum: int = 0  # of a model, so that one that is opened twice is listed once

    @staticmethod
    def of_table(lesson: Lesson) -> "Label":
        source, table = lesson.data.source, lesson.data.table
        columns = abbreviated_list((name[:12] for name in table.columns), 3)
        is_own = work.has_own_table(lesson)
        return Label(
            source.file_name, source.sample, columns, is_own, len(table), name=lesson.table_name
        )

    @staticmethod
    def of_item(item: WorkItem) -> "Label":
        names = abbreviated_list((name[:12] for name in KINDS[item.kind].names(item.settings)), 3)
        checksum = crc32(ascii(work.model_of(item)).encode())
        return Label(columns=names, kind=item.kind, name=item.name, checksum=checksum)

    @property
    def description(self) -> str:
        """Say what kind of thing this is."""
        if self.kind:
            return _(KINDS[self.kind].title)
        if not self.own_table:
            return _("All pages")
        return _("Table") if self.rows is None else _("Table, n = {rows:,}", rows=self.rows)

    def usual_title(self, language: str) -> str:
        """Make the title that stands until the user types a name."""
        if self.kind:
            return self.columns
        if not self.own_table:
            return _("An earlier visit")
        if sample := samples.catalogue().get(self.sample or ""):
            return _("{sample}, edited", sample=sample.title[language])
        return self.file or self.columns

    def title(self, language: str) -> str:
        return self.name or self.usual_title(language)


@dataclass(frozen=True)
class Entry:
    key: str  # a model's id, a table's token, or the browser's key
    place: Literal["lesson", "history", "browser"]
    label: Label
    changed: int  # milliseconds since 1970


@dataclass
class RecentWork:
    """What is known of the user's work beyond the lesson."""

    in_browser: dict[str, Entry] = field(default_factory=dict)  # from other tabs and visits
    wanted: str | None = None  # the key of one that has been asked for
    table_names: dict[str, str] = field(default_factory=dict)  # of tables out of sight, by token
    deleted_tables: set[str] = field(default_factory=set)  # tokens
    changed: WeakKeyDictionary[Dataset, int] = field(default_factory=WeakKeyDictionary)
    # For the browser to carry out, by an entry's key: its new name, or None to delete it.
    requests: dict[str, str | None] = field(default_factory=dict)


def note_table(session: Session) -> None:
    """Note when the table on show last changed. If it had been deleted, Undo has restored it."""
    recent, data = session.view(RecentWork), session.lesson.data
    recent.changed.setdefault(data, milliseconds_now())
    recent.deleted_tables.discard(data.source.token)
    recent.table_names.pop(data.source.token, None)
    recent.requests.pop(data.source.token, None)


def entries(session: Session) -> list[Entry]:
    recent, lesson = session.view(RecentWork), session.lesson
    models = [
        Entry(item.id, "lesson", Label.of_item(item), item.changed) for item in _items(lesson)
    ]
    tables = [
        Entry(token, "history", Label.of_table(its), recent.changed.get(its.data, 0))
        for token, its in tables_of_this_visit(session).items()
        if not _is_shown_as_a_step(session, its)
    ]
    found = [*tables, *models, *recent.in_browser.values()]
    return sorted(found, key=lambda entry: -entry.changed)


def _items(lesson: Lesson) -> tuple[WorkItem, ...]:
    """List the lesson's models and, during a course, those that wait for it to end."""
    waiting = lesson.tour.own.work if lesson.tour else ()
    ids = {item.id for item in waiting}
    return (*(item for item in lesson.work if item.id not in ids), *waiting)


def tables_of_this_visit(session: Session) -> dict[str, Lesson]:
    """Return the last state of each table that the user has made or brought, by its token."""
    history, now, recent = session.history, session.lesson, session.view(RecentWork)
    earlier = [moment.lesson for moment in [*history.future, *history.past]]
    if now.tour:
        earlier.insert(0, now.tour.own)  # which a reload has taken out of the history
    latest = {
        token: replace(lesson, table_name=recent.table_names[token])
        if token in recent.table_names
        else lesson
        for lesson in earlier
        if (token := lesson.data.source.token) not in recent.deleted_tables
        and not _came_with_step(lesson)
    }
    latest[now.data.source.token] = now
    return {token: its for token, its in reversed(latest.items()) if work.has_own_table(its)}


def _came_with_step(lesson: Lesson) -> bool:
    """Return whether a table is a course step's. Each reading of a course gives it a new token."""
    if not lesson.tour:
        return False
    shown, given = lesson.data.source, lesson.tour.given.lesson.data.source
    is_read_again = not shown.reading and shown.file_name and shown.file_name == given.file_name
    return shown.token == given.token or bool(is_read_again)


def _is_shown_as_a_step(session: Session, lesson: Lesson) -> bool:
    """Return whether this is the table from which the step on the screen was made, unchanged."""
    now = session.lesson
    if lesson is now or not (now.tour and _came_with_step(now)):
        return False
    data, given = lesson.data, now.tour.given.lesson.data
    is_namesake = data.source.file_name and data.source.file_name == given.source.file_name
    return bool(is_namesake and session.remember(is_near, data, given, 0))


def open_entry(session: Session, entry: Entry) -> None:
    if entry.place == "browser":
        session.view(RecentWork).wanted = entry.key  # the browser answers, in autosave.py
    elif entry.place == "history":
        open_table(session, tables_of_this_visit(session)[entry.key])
    else:
        open_item(session, next(item for item in _items(session.lesson) if item.id == entry.key))


def open_item(session: Session, item: WorkItem) -> None:
    session.set(work.opened(session.lesson, item))
    session.destination = KINDS[item.kind].route


def open_table(session: Session, lesson: Lesson) -> None:
    session.set(session.lesson.with_table_of(lesson))
    go_to_table(session)


def go_to_table(session: Session) -> None:
    """Show the table on this page if it can, and otherwise on the first page."""
    page = PAGES[session.route]
    session.set(page.showing_table(session.lesson))
    if "data" not in page.reads(session.lesson):
        session.destination = ""


def open_sample(session: Session, key: str) -> None:
    """Open a sample afresh, but for its losses and the file that it was last to predict."""
    earlier = (moment.lesson for moment in reversed(session.history.past))
    uses = (old for old in earlier if old.data.source.sample == key)
    file = next((old.to_predict for old in uses if not work.has_own_table(old)), None)
    session.set(replace(session.lesson.with_sample(key), to_predict=file))


def rename(session: Session, entry: Entry, name: str) -> None:
    recent, name = session.view(RecentWork), name[: work.LONGEST_NAME]
    if entry.place == "lesson":
        _change_items(session, lambda lesson: work.renamed(lesson, entry.key, name))
    elif entry.key == session.lesson.data.source.token:
        session.change(Lesson, table_name=name)
    elif entry.place == "history":
        recent.table_names[entry.key] = recent.requests[entry.key] = name
    else:
        recent.in_browser[entry.key] = replace(entry, label=replace(entry.label, name=name))
        recent.requests[entry.key] = name


def delete(session: Session, entry: Entry) -> None:
    if entry.place == "lesson":
        _change_items(session, lambda lesson: work.deleted(lesson, entry.key))
        return

    def without_it(lesson: Lesson) -> Lesson:
        if lesson.data.source.token != entry.key:
            return lesson
        return in_language(lesson.with_sample("lesson"), session.language)

    _change_items(session, without_it)
    recent = session.view(RecentWork)
    recent.in_browser.pop(entry.key, None)
    recent.deleted_tables.add(entry.key)
    recent.requests[entry.key] = None


def _change_items(session: Session, change: Callable[[Lesson], Lesson]) -> None:
    """Change the lesson and, during a course, the one that waits for it to end."""
    lesson = change(session.lesson)
    if tour := lesson.tour:
        lesson = replace(lesson, tour=replace(tour, own=change(tour.own)))
    session.set(lesson)


def item_labels(lesson: Lesson) -> dict[str, dict[str, Any]]:
    """Label the models that the browser is to list, by their ids. A step's are not the user's."""
    items = lesson.tour.own.work if lesson.tour else lesson.work
    return {item.id: vars(Label.of_item(item)) for item in items}
