"""Store a course, or a student's sitting of one, in the browser."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

from explorer.errors import InputError
from explorer.lesson.course import Course, Sitting
from explorer.lesson.practice import Attempt
from explorer.locales import Message
from explorer.storage import courses, hand_ins

PREFIX = "course-"  # of the names of a course's snapshots
MOST_INLINE = 10_000  # characters of tables, or of hand-ins, that a record holds itself

_bases: WeakKeyDictionary[Course, dict[str, dict[str, str]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Record:
    text: str
    bases: Mapping[str, str]  # snapshots of its large parts by name, which are fetched only once


def to_record(work: Course | Sitting) -> Record:
    course = work.course if isinstance(work, Sitting) else work
    state = courses.to_state(course)
    bases = _snapshot(course, "tables", lambda: state.get("tables", {}))
    record = {
        "course": {**state, "tables": {}} if bases else state,
        "base": next(iter(bases), None),
        "shares_tables": course.shares_tables,
        "work": course.work,
        "is_saved": course.is_saved,
    }
    if isinstance(work, Sitting):
        optional = {
            "student_number": work.student_number,
            "is_handed_in": work.is_handed_in,
            "is_revised": work.is_revised,
            "merged": work.merged,
        }
        record["sitting"] = {
            "id": work.id,
            "step": work.step,
            "student": work.student,
            "signed": work.signed,
            **{key: value for key, value in optional.items() if value},
        }
        record["answers"] = {
            question: {
                "exercise": attempt.exercise,
                "typed": attempt.typed,
                "helped": attempt.helped,
            }
            for question, attempt in work.answers.items()
        }
    elif course.hand_ins:
        files = _snapshot(course, "hand-ins", partial(_hand_in_files, course))
        record["hand_ins"] = next(iter(files), None) or _hand_in_files(course)
        bases = bases | files
    return Record(json.dumps(record, ensure_ascii=False, separators=(",", ":")), bases)


def _hand_in_files(course: Course) -> dict[str, str]:
    return {name: hand_ins.to_file(handed) for name, handed in course.hand_ins.items()}


def _snapshot(course: Course, part: str, state: Callable[[], object]) -> dict[str, str]:
    """Return a large part of a course as JSON, under a name that hashes it. Else return {}."""
    written = _bases.setdefault(course, {})
    if part not in written:
        text = json.dumps(state(), ensure_ascii=False)
        name = f"{PREFIX}{part}-{sha256(text.encode()).hexdigest()[:16]}"
        written[part] = {name: text} if len(text) > MOST_INLINE else {}
    return written[part]


def from_record(text: str, bases: Mapping[str, bytes]) -> tuple[Course | Sitting, Message | None]:
    """Read a record. Return it with a message if its hand-ins are lost.

    Raises InputError if the course itself cannot be read.
    """
    try:
        record = json.loads(text)
        state = record["course"]
        if record["base"]:
            state["tables"] = json.loads(bases[record["base"]])
        course = replace(
            courses.from_state(state),
            shares_tables=record["shares_tables"],
            work=record["work"],
            is_saved=record.get("is_saved", not record["work"]),
        )
        if "sitting" not in record:
            return _with_hand_ins(course, record.get("hand_ins", {}), bases)
        return _sitting(course, record), None
    except (KeyError, TypeError, json.JSONDecodeError) as error:
        lost = Message("The course could not be brought back. Open its file again.")
        raise InputError(lost) from error


def _sitting(course: Course, record: dict[str, Any]) -> Sitting:
    answers = {
        question: Attempt(attempt["exercise"], attempt["typed"], attempt["helped"])
        for question, attempt in record["answers"].items()
    }
    saved = record["sitting"]
    return Sitting(
        course,
        saved["step"],
        saved["student"],
        answers,
        saved["id"],
        saved["signed"],
        saved.get("student_number", ""),
        saved.get("is_handed_in", False),
        saved.get("is_revised", False),
        tuple(saved.get("merged", ())),
    )


def _with_hand_ins(
    course: Course, stored: str | dict[str, str], bases: Mapping[str, bytes]
) -> tuple[Course, Message | None]:
    """Add the stored hand-ins: their files by name, or the name of a snapshot of those."""
    try:
        files = json.loads(bases[stored]) if isinstance(stored, str) else stored
        read = {name: hand_ins.from_file(text.encode()) for name, text in files.items()}
    except (KeyError, json.JSONDecodeError, InputError):
        return course, Message("The hand-ins could not be brought back. Drop them in again.")
    return replace(course, hand_ins=read), None
