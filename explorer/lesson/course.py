"""A course is a row of steps, each a lesson with a caption and a task. The tour is one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from secrets import token_hex
from typing import TYPE_CHECKING, Literal

from explorer.lesson.practice import Attempt

if TYPE_CHECKING:
    from explorer.lesson import Lesson
    from explorer.lesson.hand_ins import HandIn

Text = str | Mapping[str, str]  # one for everybody, or one for each language
TourKind = Literal["tour", "course", "draft"]  # the last is a step that its teacher is changing


def in_language(text: Text, language: str) -> str:
    if isinstance(text, str):
        return text
    return text.get(language) or next(iter(text.values()), "")


def new_id() -> str:
    return token_hex(6)


@dataclass(frozen=True)
class CourseStep:
    route: str
    lesson: "Lesson"
    caption: Text = ""
    task: Text = ""

    @property
    def is_question(self) -> bool:
        return self.route == "practice" and self.lesson.practice.is_set

    @property
    def is_private(self) -> bool:
        return bool(self.lesson.data.source.file_name) or self.lesson.holds_private_copy


@dataclass(frozen=True, eq=False)
class Course:
    title: Text = ""
    steps: tuple[CourseStep, ...] = ()
    id: str = field(default_factory=new_id)  # which outlives every change, and hand-ins quote
    shares_tables: bool = False  # whether its uploaded tables may enter a link
    work: str = ""  # names it in its teacher's browser, once it differs from where it came from
    is_saved: bool = True  # whether a file holds it as it is now
    # By the name of each one's file. Only the teacher's browser keeps them.
    hand_ins: Mapping[str, "HandIn"] = field(default_factory=dict)

    @property
    def questions(self) -> dict[int, CourseStep]:
        return {number: step for number, step in enumerate(self.steps) if step.is_question}

    @property
    def is_private(self) -> bool:
        return any(step.is_private for step in self.steps)

    def with_step(self, number: int, step: CourseStep) -> "Course":
        """Replace a step, or add one after the last. Consent to a link covers no later upload."""
        steps = (*self.steps[:number], step, *self.steps[number + 1 :])
        is_known = any(old.lesson is step.lesson for old in self.steps)
        shares_tables = self.shares_tables and (is_known or not step.is_private)
        return replace(self, steps=steps, shares_tables=shares_tables)

    def without_step(self, number: int) -> "Course":
        return replace(self, steps=(*self.steps[:number], *self.steps[number + 1 :]))

    def with_moved(self, number: int, to: int) -> "Course":
        others = self.without_step(number).steps
        return replace(self, steps=(*others[:to], self.steps[number], *others[to:]))


@dataclass(frozen=True)
class Sitting:
    """One student's way through a teacher's course. It outlasts their leaving the course."""

    course: Course
    step: int = 0
    student: str = ""  # the name from which variants are drawn
    answers: Mapping[str, Attempt] = field(default_factory=dict)  # by the question's fingerprint
    id: str = field(default_factory=new_id)
    signed: str | None = None  # another name for the file, given after a variant was answered

    @property
    def name(self) -> str:
        return self.student if self.signed is None else self.signed

    @property
    def has_answers(self) -> bool:
        return any(any(attempt.typed.values()) for attempt in self.answers.values())


@dataclass(frozen=True)
class Courses:
    """What goes with the user from one lesson to the next. No link or lesson file holds it."""

    draft: Course | None = None  # the one that they are writing
    sitting: Sitting | None = None


@dataclass(frozen=True)
class Tour:
    """A place in a course, and the user's own work, which waits until it is over."""

    kind: TourKind
    course: Course
    step: int
    own: "Lesson"
    own_route: str

    @property
    def given(self) -> CourseStep:
        return self.course.steps[self.step]

    @property
    def route(self) -> str:
        return self.given.route
