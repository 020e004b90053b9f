"""Version 1 of a course and of a hand-in. Once it is released, nothing here may change.

These types import nothing of the app. A step's lesson has a version of its own.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from annotated_types import Interval, Len

from explorer.storage.version1 import Table

MOST_STEPS = 50
LONGEST_TITLE = 100
LONGEST_CAPTION = 600
LONGEST_TASK = 300

_Id = Annotated[str, Len(1, 40)]
_Language = Annotated[str, Len(2, 2)]
_Title = Annotated[str, Len(0, LONGEST_TITLE)]
_Caption = Annotated[str, Len(0, LONGEST_CAPTION)]
_Task = Annotated[str, Len(0, LONGEST_TASK)]


@dataclass(frozen=True)
class Step:
    lesson: Mapping[str, Any]  # as in a lesson file. Its `base` names one of the course's tables
    caption: _Caption | Mapping[_Language, _Caption] = ""
    task: _Task | Mapping[_Language, _Task] = ""


@dataclass(frozen=True)
class Course:
    format: Literal["bayes-explorer course"]
    version: Literal[1]
    id: _Id
    title: _Title | Mapping[_Language, _Title] = ""
    steps: Annotated[tuple[Step, ...], Len(0, MOST_STEPS)] = ()
    tables: Annotated[Mapping[_Id, Table], Len(0, MOST_STEPS)] = field(default_factory=dict)


@dataclass(frozen=True)
class Answers:
    step: Annotated[int, Interval(ge=1, le=MOST_STEPS)]
    question: _Id
    typed: Mapping[str, Annotated[str, Len(0, 40)]] = field(default_factory=dict)


@dataclass(frozen=True)
class HandIn:
    format: Literal["bayes-explorer hand-in"]
    version: Literal[1]
    course: _Id
    student: Annotated[str, Len(1, 100)]
    title: _Title = ""
    answers: Annotated[tuple[Answers, ...], Len(0, MOST_STEPS)] = ()
    variant: Annotated[str, Len(0, 100)] | None = None
