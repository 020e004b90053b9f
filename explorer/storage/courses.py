"""A course as JSON, in a file or packed into a link. docs/reference/courses.md describes it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, Final
from weakref import WeakKeyDictionary

from explorer.errors import InputError
from explorer.lesson.course import Course, CourseStep
from explorer.locales import Message
from explorer.storage import course1, course2, lessons
from explorer.storage.formats import Misfit, as_json, checked, is_marked, is_newer, parsed
from explorer.storage.lessons import Base
from explorer.storage.tables import restored, stored
from explorer.tables import samples
from explorer.tables.dataset import Dataset

FORMAT: Final = "bayes-explorer course"
VERSION: Final = 2
MOST_CELLS = 200_000  # in the tables of all steps, each counted once
MOST_MEGABYTES = 20

_ON_ONE_LINE = json.JSONEncoder(ensure_ascii=False).encode
_states: WeakKeyDictionary[Course, dict[str, Any]] = WeakKeyDictionary()
_links: WeakKeyDictionary[Course, str | None] = WeakKeyDictionary()


@cache
def tour() -> Course:
    """Load the built-in tour."""
    return from_state(samples.entries("tour"))


def is_course_file(content: bytes) -> bool:
    return is_marked(content, FORMAT)


def to_state(course: Course) -> dict[str, Any]:
    """Convert a course to JSON data. Raises InputError if it exceeds a limit."""
    if course not in _states:
        _states[course] = as_json(_to_stored(course))
    return _states[course]


def _to_stored(course: Course) -> course2.Course:
    if len(course.steps) > course2.MOST_STEPS:
        raise InputError(
            Message("A course has at most {most} steps. Start another.", most=course2.MOST_STEPS)
        )
    bases: list[Base] = []
    steps = []
    for step in course.steps:
        state = lessons.to_state(step.lesson, _base_among(bases, step.lesson.data))
        steps.append(course2.Step({**state, "page": step.route}, step.caption, step.task))
    tables = {base.name: stored(base.data) for base in bases}
    return course2.Course(FORMAT, VERSION, course.id, course.title, tuple(steps), tables)


def _base_among(bases: list[Base], data: Dataset) -> Base | None:
    """Return a shared table from which this one differs little, adding this one if none does.

    A base is always the table of some step, so a course never holds a cell that no step shows.
    """
    if data.source.sample:
        return None
    for base in bases:
        is_namesake = base.data.source.file_name == data.source.file_name
        if is_namesake and lessons.is_near(data, base.data, data.table.size // 4):
            return base
    _check_cells(data.table.size + sum(base.data.table.size for base in bases))
    bases.append(Base(f"table{len(bases) + 1}", data))
    return bases[-1]


def _check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise InputError(
            Message(
                "A course's tables may have {most:,} cells in all, and these have {count:,}. "
                "Use fewer rows or columns.",
                most=MOST_CELLS,
                count=count,
            )
        )


def check(course: Course) -> None:
    """Raise InputError unless the course's file would open again."""
    _check_size(to_file(course).encode())


def _check_size(content: bytes) -> None:
    if len(content) > MOST_MEGABYTES * 2**20:
        raise InputError(
            Message("A course may have {most} MB. Use a smaller table.", most=MOST_MEGABYTES)
        )


def to_file(course: Course) -> str:
    """Write a course as readable JSON, with a line for each step and for each table."""
    lines = []
    for key, part in to_state(course).items():
        if key == "steps":
            text = "[\n  " + ",\n  ".join(map(_ON_ONE_LINE, part)) + "\n ]"
        elif key == "tables":
            tables = [f'"{name}": {_ON_ONE_LINE(table)}' for name, table in part.items()]
            text = "{\n  " + ",\n  ".join(tables) + "\n }"
        else:
            text = _ON_ONE_LINE(part)
        lines.append(f' "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def is_same(course: Course, other: Course) -> bool:
    return course is other or (course.id == other.id and to_state(course) == to_state(other))


def to_link(course: Course) -> str | None:
    """Return the link's `s` parameter, or None if too long. The caller must ask for consent."""
    if course not in _links:
        state = to_state(course)
        tables = state.get("tables", {}).values()
        cells = sum(len(row) for table in tables for row in table.get("rows", ()))
        _links[course] = lessons.packed(state) if cells <= lessons.LINKED_CELLS else None
    return _links[course]


def from_named_file(name: str, content: bytes) -> Course:
    """Read a file that the user gave as a course, and name it if it is something else."""
    if not is_course_file(content):
        raise InputError(
            Message(
                "“{file}” is not a course. Open a file whose name ends in .course.json.", file=name
            )
        )
    return from_file(content)


def from_file(content: bytes) -> Course:
    """Read a course file. Raises InputError if it is damaged or has no steps."""
    _check_size(content)
    state = parsed(content, _damaged)
    course = from_state(state)
    if not course.steps:
        raise InputError(Message("This course has no steps. Ask for the link or the file again."))
    return course


def from_state(state: object) -> Course:
    if is_newer(state, VERSION):
        raise InputError(Message("This course is from a newer Bayes Explorer. Upgrade to open it."))
    try:
        saved = _upgraded(state)
    except Misfit as misfit:
        raise _damaged(misfit.place) from misfit
    _check_cells(sum(len(row) for table in saved.tables.values() for row in table.rows))
    try:
        bases = [Base(name, restored(table)) for name, table in saved.tables.items()]
    except InputError as error:
        raise _damaged("tables") from error
    steps = tuple(_step(number, step, bases) for number, step in enumerate(saved.steps, 1))
    course = Course(saved.title, steps, saved.id)
    to_state(course)  # checks the limit again, with the tables inside the steps
    return course


def _upgraded(state: object) -> course2.Course:
    if isinstance(state, dict) and state.get("version") == 1:
        return course2.upgraded_course(checked(course1.Course, state))
    return checked(course2.Course, state)


def _step(number: int, saved: course2.Step, bases: list[Base]) -> CourseStep:
    try:
        opened = lessons.from_state(dict(saved.lesson), bases)
    except InputError as error:
        reason = Message("Step {number}: {reason}", number=number, reason=error.message)
        raise InputError(reason) from error
    if opened.withheld:
        raise _damaged("tables")
    lesson = replace(opened.lesson, presenting=False, revealed=None)
    return CourseStep(opened.page or "", lesson, _text(saved.caption), _text(saved.task))


def _text(saved: str | Mapping[str, str]) -> str | dict[str, str]:
    return saved if isinstance(saved, str) else dict(saved)


def _damaged(where: str) -> InputError:
    return InputError(
        Message(
            "This course is cut off or altered (at {where}). Ask for the link or the file again.",
            where=where,
        )
    )
