"""A course, or a student's sitting of one, as their own browser keeps it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from weakref import WeakKeyDictionary

from explorer.errors import InputError
from explorer.lesson.course import Course, Sitting
from explorer.lesson.practice import Attempt
from explorer.locales import Message
from explorer.storage import courses

TABLES = "course-tables-"  # how the name of such a base begins
INLINE = 10_000  # characters of tables that a record holds itself

_tables: WeakKeyDictionary[Course, dict[str, str]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Record:
    text: str
    bases: Mapping[str, str]  # larger tables by name, which the browser fetches only once


def to_record(own: Course | Sitting) -> Record:
    course = own.course if isinstance(own, Sitting) else own
    state, bases = courses.to_state(course), _tables_apart(course)
    record = {
        "course": {**state, "tables": {}} if bases else state,
        "base": next(iter(bases), None),
        "shares_tables": course.shares_tables,
        "work": course.work,
    }
    if isinstance(own, Sitting):
        answers = {question: asdict(attempt) for question, attempt in own.answers.items()}
        record["sitting"] = {
            "id": own.id,
            "step": own.step,
            "student": own.student,
            "signed": own.signed,
        }
        record["answers"] = answers
    return Record(json.dumps(record, ensure_ascii=False, separators=(",", ":")), bases)


def _tables_apart(course: Course) -> dict[str, str]:
    if course not in _tables:
        text = json.dumps(courses.to_state(course).get("tables", {}), ensure_ascii=False)
        name = TABLES + sha256(text.encode()).hexdigest()[:16]
        _tables[course] = {name: text} if len(text) > INLINE else {}
    return _tables[course]


def from_record(text: str, bases: Mapping[str, str]) -> Course | Sitting:
    try:
        record = json.loads(text)
        state = record["course"]
        if record["base"]:
            state["tables"] = json.loads(bases[record["base"]])
        kept = {name: record[name] for name in ("shares_tables", "work")}
        course = replace(courses.from_state(state), **kept)
        if "sitting" not in record:
            return course
        answers = {question: Attempt(**own) for question, own in record["answers"].items()}
        return Sitting(course, answers=answers, **record["sitting"])
    except (KeyError, TypeError, json.JSONDecodeError) as error:
        lost = Message("The course could not be kept by the browser. Open its file again.")
        raise InputError(lost) from error
