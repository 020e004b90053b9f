"""Mark hand-ins against the teacher's copy of a course. A marked hand-in is a paper."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from explorer.errors import InputError
from explorer.lesson.course import Course
from explorer.lesson.course_navigation import exercise_for, fingerprint_of, set_for
from explorer.lesson.hand_ins import HandIn
from explorer.lesson.practice import LONGEST_ANSWER, person
from explorer.lesson.questions import Question
from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.core.mistakes import MISTAKE_NAMES
from explorer.models.core.steps import WorkedStep
from explorer.teaching.exercise import Exercise
from explorer.teaching.marking import Verdict, marks


@dataclass(frozen=True)
class MarkedStep:
    step: WorkedStep
    right: Number
    typed: str
    verdict: Verdict | Literal["empty"]
    mistakes: Mapping[str, Message]  # the names of the common mistakes that give it, by their keys

    @property
    def earns_mark(self) -> bool:
        """Whether the answer is right, or wrong only because of an earlier error."""
        return self.verdict in ("right", "carried")


def marked_steps(exercise: Exercise, typed: Mapping[str, str]) -> list[MarkedStep]:
    """Mark every step of an exercise, filled in or not. `typed` holds the answers by step."""
    texts = {step.name: typed.get(step.name, "")[:LONGEST_ANSWER] for step in exercise.steps}
    found, right = marks(exercise, texts), exercise.values()

    def marked(step: WorkedStep) -> MarkedStep:
        mark = found.get(step.name)
        mistakes: dict[str, Message] = {k: MISTAKE_NAMES[k] for k in mark.mistakes} if mark else {}
        verdict: Verdict | Literal["empty"] = mark.verdict if mark else "empty"
        return MarkedStep(step, right[step.name], texts[step.name], verdict, mistakes)

    return [marked(step) for step in exercise.steps]


@dataclass(frozen=True)
class Paper:
    """A marked hand-in. A question that the student was not asked is left out of the score."""

    file: str
    student: str
    student_number: str
    questions: Mapping[int, Sequence[MarkedStep]]  # by position in the course
    outdated: tuple[int, ...]  # the student's steps whose questions the course no longer has
    variant: str | None  # as in the hand-in
    is_revised: bool

    @property
    def identity(self) -> tuple[str, str]:
        """The student's name and number, whatever their letter case and spaces."""
        return person(self.student), person(self.student_number)

    def score(self, number: int | None = None) -> tuple[int, int]:
        """Return the marks earned and the marks possible, in one question or in all."""
        questions = self.questions.values() if number is None else [self.questions[number]]
        steps = [step for question in questions for step in question]
        return sum(step.earns_mark for step in steps), len(steps)


@dataclass(frozen=True)
class _Drawn:
    variant: int | None
    exercise: Exercise | None  # None if the step makes no question
    fingerprint: str | None


class Marker:
    """Marks a class. Each hand-in is marked once, and each exercise is drawn once."""

    def __init__(self, course: Course, language: str = "en") -> None:
        self._course, self._language = course, language
        self._marked: dict[str, tuple[HandIn, Paper | Message]] = {}
        # Only each question's latest exercise is kept, so `unmarked` sorts files by variant.
        self._drawn: dict[int, _Drawn] = {}

    def is_for(self, course: Course, language: str) -> bool:
        """Return whether its marks hold for a course, which may have other captions by now."""
        return language == self._language and _asked(course) == _asked(self._course)

    def unmarked(self, hand_ins: Mapping[str, HandIn]) -> list[str]:
        """List the files that are still to be marked, with those of one variant together."""
        marked = {file: handed for file, (handed, _result) in self._marked.items()}
        files = [file for file, handed in hand_ins.items() if marked.get(file) != handed]
        return sorted(files, key=lambda file: person(hand_ins[file].drawn_for))

    def mark(self, file: str, handed: HandIn) -> None:
        try:
            self._marked[file] = handed, self.paper(file, handed)
        except InputError as error:
            self._marked[file] = handed, error.message

    def results(self, hand_ins: Mapping[str, HandIn]) -> tuple[list[Paper], dict[str, Message]]:
        """Return the papers in order of name, and why each other hand-in is left out."""
        for file in self.unmarked(hand_ins):
            self.mark(file, hand_ins[file])
        found = {file: self._marked[file][1] for file in hand_ins}
        papers = [result for result in found.values() if isinstance(result, Paper)]
        left_out = {file: result for file, result in found.items() if isinstance(result, Message)}
        return sorted(papers, key=lambda paper: (paper.identity, paper.file)), left_out

    def paper(self, file: str, handed: HandIn) -> Paper:
        """Set each question for this student again, and mark what they typed."""
        if handed.course != self._course.id:
            raise InputError(
                Message(
                    "It answers another course, “{title}”. Open that course's file to mark it.",
                    title=handed.title or handed.course,
                )
            )
        typed = {answers.question: answers.typed for answers in handed.answers}
        questions, asked = {}, set()
        for number in self._course.questions:
            drawn = self._draw(number, handed.drawn_for)
            if drawn.exercise and drawn.fingerprint in typed:
                questions[number] = marked_steps(drawn.exercise, typed[drawn.fingerprint])
                asked.add(drawn.fingerprint)
        outdated = tuple(old.step for old in handed.answers if old.question not in asked)
        return Paper(
            file,
            handed.student,
            handed.student_number,
            questions,
            outdated,
            handed.variant,
            handed.is_revised,
        )

    def _draw(self, number: int, student: str) -> _Drawn:
        lesson = set_for(self._course.steps[number], student)
        variant = lesson.practice.variant
        if number not in self._drawn or self._drawn[number].variant != variant:
            exercise = exercise_for(lesson, self._language)
            fingerprint = fingerprint_of(exercise) if exercise else None
            self._drawn[number] = _Drawn(variant, exercise, fingerprint)
        return self._drawn[number]


def _asked(course: Course) -> tuple[str, dict[int, Question]]:
    questions = course.questions.items()
    return course.id, {number: Question.of(step.lesson) for number, step in questions}


def namesakes(papers: Iterable[Paper]) -> list[list[Paper]]:
    """Group the papers that may be one student's: of one name, unless their numbers tell apart."""
    papers = list(papers)
    unnumbered = {name for name, number in (paper.identity for paper in papers) if not number}
    groups: dict[tuple[str, str], list[Paper]] = {}
    for paper in papers:
        name, number = paper.identity
        groups.setdefault((name, "" if name in unnumbered else number), []).append(paper)
    return [group for group in groups.values() if len(group) > 1]


def commonest_mistakes(papers: Iterable[Paper], number: int) -> list[tuple[Message | None, int]]:
    """Count the students who made each common mistake. None stands for an unexplained error."""
    students: dict[Message | None, set[tuple[str, str]]] = {}
    for paper in papers:
        for alternatives in likeliest_mistakes(paper.questions.get(number, ())):
            named: Sequence[Message | None] = alternatives
            for mistake in named or [None]:
                students.setdefault(mistake, set()).add(paper.identity)
    counts = Counter({mistake: len(names) for mistake, names in students.items()})
    return sorted(counts.most_common(), key=lambda counted: counted[0] is None)


def likeliest_mistakes(steps: Sequence[MarkedStep]) -> list[list[Message]]:
    """Choose the mistakes that explain the most wrong answers, since one may match by chance.

    Mistakes that explain the very same answers are listed together, as alternatives. An empty
    list at the end stands for the answers that no mistake explains.
    """
    wrong = [list(step.mistakes.values()) for step in steps if step.verdict == "wrong"]
    likeliest: list[list[Message]] = []
    unexplained = wrong
    while counts := Counter(mistake for mistakes in unexplained for mistake in mistakes):
        best = [mistake for mistake, count in counts.items() if count == max(counts.values())]
        by_answers: dict[tuple[bool, ...], list[Message]] = {}
        for mistake in best:
            explains = tuple(mistake in mistakes for mistakes in unexplained)
            by_answers.setdefault(explains, []).append(mistake)
        likeliest += by_answers.values()
        unexplained = [mistakes for mistakes in unexplained if set(mistakes).isdisjoint(best)]
    return likeliest if all(wrong) else [*likeliest, []]
