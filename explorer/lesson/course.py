"""A course is a sequence of steps, each a lesson with a caption and a task. The tour is one."""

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
    """Return a text in a language, or else in the first language that it has."""
    if isinstance(text, str):
        return text
    return text.get(language) or next(iter(text.values()), "")


def new_id() -> str:
    return token_hex(6)


@dataclass(frozen=True)
class CourseStep:
    route: str
    lesson: "Lesson"
    caption: Text = ""  # in Markdown, as is the task
    task: Text = ""

    @property
    def is_question(self) -> bool:
        return self.route == "practice" and self.lesson.practice.is_set

    @property
    def is_private(self) -> bool:
        """Whether the step holds data that the user uploaded."""
        return bool(self.lesson.data.source.file_name) or self.lesson.holds_private_copy


@dataclass(frozen=True, eq=False)
class Course:
    title: Text = ""
    steps: tuple[CourseStep, ...] = ()
    id: str = field(default_factory=new_id)  # never changes: hand-ins refer to it
    shares_tables: bool = False  # whether its uploaded tables may enter a link
    work: str = ""  # its key in the teacher's browser. Empty until the course is edited
    is_saved: bool = True  # whether a file holds it as it is now
    # By file name. They are stored only in the teacher's browser.
    hand_ins: Mapping[str, "HandIn"] = field(default_factory=dict)

    @property
    def questions(self) -> dict[int, CourseStep]:
        return {number: step for number, step in enumerate(self.steps) if step.is_question}

    @property
    def is_private(self) -> bool:
        return any(step.is_private for step in self.steps)

    @property
    def holds_back(self) -> bool:
        return any(step.lesson.practice.holds_back for step in self.questions.values())

    def with_step(self, number: int, step: CourseStep) -> "Course":
        """Replace a step, or add one after the last.

        A step with a new upload withdraws the teacher's consent to put tables in a link.
        """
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
    """One student's position and answers in a course. They remain after leaving the course."""

    course: Course
    step: int = 0
    student: str = ""  # the name from which variants are drawn
    answers: Mapping[str, Attempt] = field(default_factory=dict)  # by the question's fingerprint
    id: str = field(default_factory=new_id)
    signed: str | None = None  # the name to hand in, if changed after answering a variant
    student_number: str = ""  # optional. It has no part in the variants
    is_handed_in: bool = False  # whether the student has saved the file to hand in
    is_revised: bool = False  # whether a held-back answer was changed after that
    merged: tuple[str, ...] = ()  # the ids of other sittings whose answers this one has taken

    @property
    def name(self) -> str:
        return self.student if self.signed is None else self.signed

    @property
    def has_answers(self) -> bool:
        return any(any(attempt.typed.values()) for attempt in self.answers.values())

    def with_later(self, later: "Sitting") -> "Sitting":
        """Add what the same student typed in a later sitting. In each box the later one wins."""
        answers = dict(self.answers)
        for question, attempt in later.answers.items():
            old = answers.get(question, attempt)
            filled = {step: text for step, text in attempt.typed.items() if text}
            typed, helped = {**old.typed, **filled}, {**old.helped, **attempt.helped}
            answers[question] = replace(attempt, typed=typed, helped=helped)
        saw_marks = self.is_handed_in and self.course.holds_back
        named = self if self.student else later
        return replace(
            later,
            id=self.id,
            answers=answers,
            student=named.student,
            signed=named.signed,
            student_number=later.student_number or self.student_number,
            is_handed_in=self.is_handed_in or later.is_handed_in,
            is_revised=self.is_revised or later.is_revised or saw_marks,
            merged=(*self.merged, *later.merged, later.id),
        )


@dataclass(frozen=True)
class Courses:
    """The user's courses. They pass from lesson to lesson, and are in no link or lesson file."""

    draft: Course | None = None  # the one that they are writing
    sitting: Sitting | None = None


@dataclass(frozen=True)
class Tour:
    """The current step of a course, and the user's own work, to be restored on leaving it."""

    kind: TourKind
    course: Course
    step: int
    own: "Lesson"
    own_route: str

    @property
    def given(self) -> CourseStep:
        """The current step as its teacher set it."""
        return self.course.steps[self.step]

    @property
    def route(self) -> str:
        return self.given.route
