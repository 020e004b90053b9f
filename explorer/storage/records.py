"""A lesson as the user's own browser keeps it: with its place in the tour, and its identity."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from explorer.lesson import Lesson
from explorer.lesson.course import Course, Courses, Tour, TourKind
from explorer.lesson.work_item import WorkItem
from explorer.locales import Message
from explorer.storage import courses as course_files
from explorer.storage import readings
from explorer.storage.formats import Misfit, damaged
from explorer.storage.lessons import Base, from_file, from_state, to_state
from explorer.tables.dataset import Dataset
from explorer.tables.files.reading import Reading
from explorer.tables.files.records import FileFormat
from explorer.tables.new_rows import FileToPredict

KEPT_CELLS = 1_000_000
KEPT_MEGABYTES = 50

ReadFile = Callable[[str, FileFormat], Reading | None]  # takes the file's token
FileOf = Callable[[Lesson], str | None]  # names the file of a lesson's table, if that is kept
BaseOf = Callable[[Lesson], Base | None]


@dataclass(frozen=True)
class Restored:
    lesson: Lesson
    has_table: bool  # false if that was too large to keep, or is gone
    lost: Message | None  # says what did not come back
    has_items_listed: bool = False  # whether the browser lists each of its models by itself too


def is_too_large(lesson: Lesson) -> bool:
    return lesson.data.table.size > KEPT_CELLS or megabytes(lesson.data) > KEPT_MEGABYTES


def megabytes(data: Dataset) -> float:
    return sum(column.cells.array.nbytes for column in data.table.columns.values()) / 2**20


def kept_file(lesson: Lesson) -> FileToPredict | None:
    file = lesson.to_predict
    return file if file and len(file.reading.content) <= KEPT_MEGABYTES * 2**20 else None


def to_record(
    lesson: Lesson, base_of: BaseOf, file_of: FileOf, too_large: Callable[[Lesson], bool]
) -> str:
    """Write all that a reload must bring back. A larger table is written as changes to a base."""

    def written(lesson: Lesson) -> dict[str, Any]:
        if too_large(lesson):
            state = to_state(lesson.without_table(), withheld=True)
        else:
            state = to_state(lesson, base_of(lesson))
        record = {"lesson": state, "shares_table": lesson.shares_table}
        record |= {"origin": lesson.origin, "table": lesson.data.source.token}
        if token := file_of(lesson):
            record["file"] = readings.to_state(lesson, token)
        if file := kept_file(lesson):
            choices = {"cured": file.fixed, "dismissed": file.dismissed}
            file_format = readings.stored_format(file.reading.asked)
            record["to_predict"] = {
                "name": file.name,
                "token": file.token,
                "format": file_format,
                **choices,
            }
        if tour := lesson.tour:
            place = {"kind": tour.kind, "step": tour.step, "own_route": tour.own_route}
            record["tour"] = {**place, "own": written(tour.own)}
        return record

    return json.dumps(written(lesson), ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class SentBack:
    """What the browser has sent back beside a record."""

    bases: Sequence[Base]
    read_file: ReadFile
    read_again: readings.ReadAgain


def from_record(text: str, kept: SentBack, courses: Courses) -> Restored:
    """Read a record. Its courses are kept apart, and without its own it has no place in one."""
    try:
        record = json.loads(text)
        restored = _read(record, kept, courses)
    except (KeyError, TypeError, json.JSONDecodeError, Misfit) as error:
        raise damaged("JSON") from error
    return replace(restored, has_items_listed=record["lesson"]["version"] >= 3)


def item_in(text: str) -> WorkItem:
    """Read the browser's record of one model, which is a lesson with nothing else in it."""
    items = from_file(text.encode()).lesson.work
    if not items:
        raise damaged("work")
    return items[0]


def _read(record: dict[str, Any], kept: SentBack, courses: Courses) -> Restored:
    opened, lost = from_state(record["lesson"], kept.bases), None
    lesson = replace(opened.lesson, origin=record["origin"], shares_table=record["shares_table"])
    if not opened.withheld:
        lesson = replace(lesson, data=with_token(lesson.data, record["table"]))
    if not opened.withheld and (state := record.get("file")):
        whole = readings.with_file(lesson, state, kept.read_again)
        lesson = whole or lesson
        if state["sheets"] and not whole:
            lost = Message("The other sheets could not be brought back. Open the file again.")
    file = record.get("to_predict")
    if file and (
        reading := kept.read_file(
            file["token"], replace(readings.file_format(file["format"]), keep_units=True)
        )
    ):
        choices = tuple(file["cured"]), tuple(file["dismissed"])
        lesson = replace(
            lesson, to_predict=FileToPredict(file["name"], reading, *choices, file["token"])
        )
    lesson = replace(lesson, courses=courses)
    if opened.withheld:
        lost = Message("Your table could not be brought back. Open its file again.")
    elif file and not lesson.to_predict:
        lost = Message("“{file}” could not be brought back. Open it again.", file=file["name"])
    if not (place := record.get("tour")):
        return Restored(lesson, not opened.withheld, lost)
    kind, number = place.get("kind", "tour"), int(place["step"])
    own = _read(place["own"], kept, Courses())
    course = _course_of(kind, courses)
    if course and number < len(course.steps):
        lesson = replace(lesson, tour=Tour(kind, course, number, own.lesson, place["own_route"]))
    return Restored(lesson, own.has_table and not opened.withheld, lost or own.lost)


def _course_of(kind: TourKind, courses: Courses) -> Course | None:
    if kind == "tour":
        return course_files.tour()
    if kind == "draft":
        return courses.draft
    return courses.sitting.course if courses.sitting else None


def with_token(data: Dataset, token: str) -> Dataset:
    """Make a table the same loading as before, so that the browser's edits and records fit it."""
    source = replace(data.source, token=token)
    loaded = data.loaded and replace(data.loaded, source=source)
    return replace(data, source=source, loaded=loaded)
