"""What a student hands in, and the teacher's marking of it. A hand-in holds no marks."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from explorer.errors import InputError
from explorer.lesson.course import Course, Sitting, in_language
from explorer.lesson.course_navigation import fingerprint, set_for
from explorer.lesson.practice import person
from explorer.lesson.questions import MarkedStep, Question, marked
from explorer.locales import Message
from explorer.models.core.answer import Number


@dataclass(frozen=True)
class Answers:
    """What a student typed into one question."""

    step: int  # counted from 1, in the course as the student had it
    question: str  # its fingerprint
    typed: Mapping[str, str]


@dataclass(frozen=True)
class HandIn:
    course: str  # its id
    title: str
    student: str
    answers: tuple[Answers, ...]
    variant: str | None = None  # the name from which variants were drawn, if it is another


def hand_in(sitting: Sitting, language: str) -> HandIn:
    """Collect a student's answers. Unanswered questions are listed too, to detect later edits."""
    answers = []
    for number, step in sitting.course.questions.items():
        if question := fingerprint(set_for(step, sitting.student)):
            attempt = sitting.answers.get(question)
            typed = attempt.typed if attempt else {}
            filled = {name: text for name, text in typed.items() if text.strip()}
            answers.append(Answers(number + 1, question, filled))
    title = in_language(sitting.course.title, language)
    variant = None if sitting.signed is None else sitting.student
    return HandIn(sitting.course.id, title, sitting.name, tuple(answers), variant)


def renamed(sitting: Sitting, name: str) -> Sitting:
    """Change the student's name. Keep the old name's variants if they have been answered."""
    redrawn = replace(sitting, student=name, signed=None)
    before, after = (hand_in(version, "en").answers for version in (sitting, redrawn))
    is_lost = any(answers.typed and answers not in after for answers in before)
    return replace(sitting, signed=name) if is_lost else redrawn


@dataclass(frozen=True)
class Paper:
    """A marked hand-in. A question that the student was not asked is left out of the score."""

    file: str
    student: str
    questions: Mapping[int, Sequence[MarkedStep]]  # by position in the course
    outdated: tuple[int, ...]  # the student's steps whose questions the course no longer has
    right: Mapping[int, Mapping[str, Number]]  # the values of each question's answers, by name
    variant: str | None  # as in the hand-in

    def score(self, number: int | None = None) -> tuple[int, int]:
        """Return the marks earned and the marks possible, in one question or in all."""
        questions = self.questions.values() if number is None else [self.questions[number]]
        steps = [step for question in questions for step in question]
        return sum(step.earns_mark for step in steps), len(steps)


def paper(course: Course, file: str, handed: HandIn) -> Paper:
    """Generate each question for this student again, and mark what they typed."""
    if handed.course != course.id:
        raise InputError(
            Message(
                "It answers another course, “{title}”. Open that course's file to mark it.",
                title=handed.title or handed.course,
            )
        )
    questions, right, asked = {}, {}, set()
    typed = {answers.question: answers.typed for answers in handed.answers}
    drawn_for = handed.student if handed.variant is None else handed.variant
    for number, step in course.questions.items():
        lesson = set_for(step, drawn_for)
        question = fingerprint(lesson)
        if question in typed:
            questions[number] = marked(step.lesson, drawn_for, typed[question])
            right[number] = Question.of(lesson).exercise().values()
            asked.add(question)
    outdated = tuple(answers.step for answers in handed.answers if answers.question not in asked)
    return Paper(file, handed.student, questions, outdated, right, handed.variant)


def namesakes(papers: Iterable[Paper]) -> list[list[Paper]]:
    """Group the papers that have the same student's name as another."""
    by_person: dict[str, list[Paper]] = {}
    for marked_paper in papers:
        by_person.setdefault(person(marked_paper.student), []).append(marked_paper)
    return [group for group in by_person.values() if len(group) > 1]


def commonest_mistakes(papers: Iterable[Paper], number: int) -> list[tuple[Message | None, int]]:
    """Count the students who made each common mistake. None stands for an unexplained error."""
    students: dict[Message | None, set[str]] = {}
    for marked_paper in papers:
        for mistake in _likeliest_mistakes(marked_paper.questions.get(number, ())):
            students.setdefault(mistake, set()).add(person(marked_paper.student))
    counts = Counter({mistake: len(names) for mistake, names in students.items()})
    return sorted(counts.most_common(), key=lambda counted: counted[0] is None)


def _likeliest_mistakes(steps: Sequence[MarkedStep]) -> list[Message | None]:
    """Choose the mistakes that explain the most wrong answers, since one may match by chance."""
    unexplained = [list(step.mistakes.values()) for step in steps if step.verdict == "wrong"]
    likeliest: list[Message | None] = [] if all(unexplained) else [None]
    while counts := Counter(mistake for mistakes in unexplained for mistake in mistakes):
        best = [mistake for mistake, count in counts.items() if count == max(counts.values())]
        likeliest += best
        unexplained = [mistakes for mistakes in unexplained if set(mistakes).isdisjoint(best)]
    return likeliest
