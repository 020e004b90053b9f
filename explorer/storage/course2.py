"""Version 2 of a course and of a hand-in. Once it is released, nothing here may change.

A caption and a task are Markdown, where in version 1 they were plain text. A hand-in may have a
student number, and may say that it was revised. These types import nothing of the app.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from annotated_types import Len

from explorer.storage import course1
from explorer.storage.version1 import Table

MOST_STEPS = 50
LONGEST_TITLE = 100
# Twice those of version 1, since a text at that limit may gain a backslash for each character.
LONGEST_CAPTION = 1200
LONGEST_TASK = 600
LONGEST_NUMBER = 40

_Id = Annotated[str, Len(1, 40)]
_Language = Annotated[str, Len(2, 2)]
_Title = Annotated[str, Len(0, LONGEST_TITLE)]
_Caption = Annotated[str, Len(0, LONGEST_CAPTION)]
_Task = Annotated[str, Len(0, LONGEST_TASK)]

_INLINE_MARK = re.compile(r"[\\`*_\[$]|<(?=https?:)", re.IGNORECASE)
_BLOCK_MARK = re.compile(r"(?:^|(?<=[\r\n]))[^\S\r\n]*(?:(?=[-+#>|:~])|[0-9]+(?=[.)](?:\s|$)))")


@dataclass(frozen=True)
class Step:
    lesson: Mapping[str, Any]  # as in a lesson file. Its `base` names one of the course's tables
    caption: _Caption | Mapping[_Language, _Caption] = ""
    task: _Task | Mapping[_Language, _Task] = ""


@dataclass(frozen=True)
class Course:
    format: Literal["bayes-explorer course"]
    version: Literal[2]
    id: _Id
    title: _Title | Mapping[_Language, _Title] = ""
    steps: Annotated[tuple[Step, ...], Len(0, MOST_STEPS)] = ()
    tables: Annotated[Mapping[_Id, Table], Len(0, MOST_STEPS)] = field(default_factory=dict)


@dataclass(frozen=True)
class HandIn:
    format: Literal["bayes-explorer hand-in"]
    version: Literal[2]
    course: _Id
    student: Annotated[str, Len(1, 100)]
    student_number: Annotated[str, Len(0, LONGEST_NUMBER)] = ""
    title: _Title = ""
    answers: Annotated[tuple[course1.Answers, ...], Len(0, MOST_STEPS)] = ()
    variant: Annotated[str, Len(0, 100)] | None = None
    revised: bool = False


def upgraded_course(old: course1.Course) -> Course:
    """Convert a course of version 1, so that its captions and tasks read as they did."""
    steps = [Step(step.lesson, _escaped(step.caption), _escaped(step.task)) for step in old.steps]
    return Course(old.format, 2, old.id, old.title, tuple(steps), old.tables)


def upgraded_hand_in(old: course1.HandIn) -> HandIn:
    return HandIn(old.format, 2, old.course, old.student, "", old.title, old.answers, old.variant)


def _escaped(text: str | Mapping[str, str]) -> str | Mapping[str, str]:
    if isinstance(text, str):
        return _as_markdown(text)
    return {language: _as_markdown(words) for language, words in text.items()}


def _as_markdown(plain: str) -> str:
    """Put a backslash before each mark that would begin some Markdown or a formula."""
    return _BLOCK_MARK.sub(r"\g<0>\\", _INLINE_MARK.sub(r"\\\g<0>", plain))
