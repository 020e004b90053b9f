"""The one list of the models that the user has made, the newest first.

A page holds one model of each kind, and knows nothing of this list. `recorded` runs after every
change, and copies each model that is the user's own into its item.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.work_item import ItemKind, WorkItem, milliseconds_now, new_id
from explorer.lesson.work_kinds import KINDS
from explorer.locales import Message

MOST_ITEMS = 1000
LONGEST_NAME = 100


def recorded(lesson: Lesson) -> Lesson:
    """Bring the list up to date with what the pages hold."""
    items = lesson.work
    for kind in KINDS:
        items = _with_kind_recorded(items, kind, _settings(lesson, kind))
    if len(items) > MOST_ITEMS:
        raise InputError(
            Message("My work holds at most {most:,} models. Delete some first.", most=MOST_ITEMS)
        )
    return lesson if items is lesson.work else replace(lesson, work=items)


def _with_kind_recorded(
    items: tuple[WorkItem, ...], name: ItemKind, settings: Any
) -> tuple[WorkItem, ...]:
    kind = KINDS[name]
    model = kind.model(settings)
    item = next((item for item in items if item.kind == name and item.is_open), None)
    if model is None:
        return _replaced(items, item, replace(item, is_open=False)) if item else items
    item = item or _holding(items, name, model)
    if item is None:
        return (WorkItem(name, kind.saved(settings), is_open=True), *items)
    if model != model_of(item):
        edited = replace(item, settings=kind.saved(settings), changed=milliseconds_now())
        return (edited, *(other for other in items if other is not item))
    saved = kind.saved(settings) if kind.is_shown(settings) else item.settings
    return _replaced(items, item, replace(item, settings=saved, is_open=True))


def _replaced(items: tuple[WorkItem, ...], old: WorkItem, new: WorkItem) -> tuple[WorkItem, ...]:
    return items if new == old else tuple(new if item is old else item for item in items)


def _holding(items: Iterable[WorkItem], kind: ItemKind, model: object) -> WorkItem | None:
    return next((item for item in items if item.kind == kind and model_of(item) == model), None)


def _settings(lesson: Lesson, kind: ItemKind) -> Any:
    return getattr(lesson, KINDS[kind].field)


def _with_settings(lesson: Lesson, kind: ItemKind, settings: object) -> Lesson:
    return lesson.changed(Lesson, {KINDS[kind].field: settings})


def model_of(item: WorkItem) -> object:
    return KINDS[item.kind].model(item.settings)


def is_shown(lesson: Lesson, item: WorkItem) -> bool:
    """Return whether the item's page shows it now."""
    return item.is_open and KINDS[item.kind].is_shown(_settings(lesson, item.kind))


def merged(lesson: Lesson, others: Iterable[WorkItem]) -> Lesson:
    """Add items from another lesson, leaving out any model that this one has already."""
    items = list(recorded(lesson).work)
    for other in others:
        if twin := _holding(items, other.kind, model_of(other)):
            items[items.index(twin)] = replace(twin, name=twin.name or other.name)
            continue
        is_id_taken = any(item.id == other.id for item in items)
        items.append(replace(other, is_open=False, id=new_id() if is_id_taken else other.id))
    return replace(lesson, work=tuple(sorted(items, key=lambda item: -item.changed)))


def newest(lesson: Lesson, item: WorkItem) -> WorkItem:
    """Date a new item after all of the lesson's, which may be from the same millisecond."""
    return replace(item, changed=max([item.changed, *(old.changed + 1 for old in lesson.work)]))


def opened(lesson: Lesson, chosen: WorkItem) -> Lesson:
    """Show an item on its page. It may come from another lesson."""
    lesson = merged(lesson, [chosen])
    items = (
        replace(item, is_open=False) if item.kind == chosen.kind else item for item in lesson.work
    )
    settings = KINDS[chosen.kind].restored(_settings(lesson, chosen.kind), chosen.settings)
    return recorded(_with_settings(replace(lesson, work=tuple(items)), chosen.kind, settings))


def renamed(lesson: Lesson, item_id: str, name: str) -> Lesson:
    items = (replace(item, name=name) if item.id == item_id else item for item in lesson.work)
    return replace(lesson, work=tuple(items))


def deleted(lesson: Lesson, item_id: str) -> Lesson:
    """Remove an item. If its page holds it, that page goes back to its first example."""
    for item in lesson.work:
        if item.id == item_id and item.is_open:
            cleared = KINDS[item.kind].cleared(_settings(lesson, item.kind))
            lesson = _with_settings(lesson, item.kind, cleared)
    return replace(lesson, work=tuple(item for item in lesson.work if item.id != item_id))


def without_items(lesson: Lesson) -> Lesson:
    for item in lesson.work:
        lesson = deleted(lesson, item.id)
    return lesson


def has_own_table(lesson: Lesson) -> bool:
    """Return whether the table is one that the user brought, typed or edited."""
    data = lesson.data
    if data.source.sample:  # in the tour, editing a sample is only the step's task
        return data.table is not data.original.table and not lesson.tour
    return bool(data.source.file_name) or not data.is_blank


def has_answers_or_losses(lesson: Lesson) -> bool:
    """Return whether the user typed anything that belongs to an example, and so to no item."""
    boundaries = lesson.boundaries
    return bool(
        any(attempt.typed for attempt in lesson.practice.attempts)
        or (boundaries.scene_losses and not KINDS["scene"].model(boundaries))
        or (boundaries.given_losses and not KINDS["gaussians"].model(boundaries))
        or boundaries.losses_aside
        or any(aside.sample for aside in lesson.losses_aside)
        or (lesson.losses and lesson.data.source.sample)
    )
