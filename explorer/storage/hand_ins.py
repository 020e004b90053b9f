"""The file that a student hands in. docs/reference/courses.md describes it."""

import json
from typing import Final

from explorer.errors import InputError
from explorer.lesson.hand_ins import Answers, HandIn
from explorer.lesson.practice import person
from explorer.locales import Message
from explorer.storage import course1, course2
from explorer.storage.formats import Misfit, as_json, checked, is_marked, is_newer, parsed

FORMAT: Final = "bayes-explorer hand-in"
VERSION: Final = 2
MOST_KILOBYTES = 500
_NOT_A_HAND_IN = Message("It is not a hand-in. Ask for the file that “Hand in” saves.")


def is_hand_in(content: bytes) -> bool:
    return is_marked(content, FORMAT)


def to_file(handed: HandIn) -> str:
    answers = tuple(
        course1.Answers(answered.step, answered.question, answered.typed)
        for answered in handed.answers
    )
    saved = course2.HandIn(
        FORMAT,
        VERSION,
        handed.course,
        handed.student,
        handed.student_number,
        handed.title,
        answers,
        handed.variant,
        handed.is_revised,
    )
    return json.dumps(as_json(saved), ensure_ascii=False, indent=1) + "\n"


def check_size(size: int) -> None:
    """Raise InputError if a file of so many bytes is too large to be a hand-in."""
    if size > MOST_KILOBYTES * 2**10:
        raise InputError(_NOT_A_HAND_IN)


def from_file(content: bytes) -> HandIn:
    """Read a hand-in. Raises InputError for any other file, or a damaged one."""
    check_size(len(content))
    if not is_hand_in(content):
        raise InputError(_NOT_A_HAND_IN)
    state = parsed(content, _damaged)
    if is_newer(state, VERSION):
        raise InputError(Message("It is from a newer Bayes Explorer. Upgrade to mark it."))
    try:
        saved = _upgraded(state)
    except Misfit as misfit:
        raise _damaged(misfit.place) from misfit
    if not person(saved.student):
        raise _damaged("student")
    answers = tuple(
        Answers(answered.step, answered.question, answered.typed) for answered in saved.answers
    )
    return HandIn(
        saved.course,
        saved.title,
        saved.student,
        answers,
        saved.variant,
        saved.student_number.strip(),
        saved.revised,
    )


def _upgraded(state: object) -> course2.HandIn:
    if isinstance(state, dict) and state.get("version") == 1:
        return course2.upgraded_hand_in(checked(course1.HandIn, state))
    return checked(course2.HandIn, state)


def _damaged(where: str) -> InputError:
    return InputError(
        Message("It is cut off or altered (at {where}). Ask for the file again.", where=where)
    )
