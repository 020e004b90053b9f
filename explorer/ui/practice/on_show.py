"""What Practice shows, which its page and its export must agree on."""

from explorer.lesson import Lesson
from explorer.lesson.course_navigation import is_answering
from explorer.lesson.practice import Attempt
from explorer.lesson.questions import Question
from explorer.locales import Message
from explorer.models.core.steps import WorkedStep
from explorer.teaching.exercise import Exercise
from explorer.teaching.marking import Mark, marks
from explorer.ui.session import Session

HINT, SOLUTION = 1, 2
ASK_FOR_NAME = Message("Type your name and press Enter, to get your question.")


def needs_name(lesson: Lesson) -> bool:
    """Say whether the question waits for a student's name. A projector shows the teacher's own."""
    settings = lesson.practice
    has_variants = settings.is_set and settings.has_variants
    return has_variants and settings.variant is None and not lesson.presenting


def exercise(session: Session) -> Exercise:
    return session.remember(Question.exercise, Question.of(session.lesson), session.language)


def is_held_back(lesson: Lesson) -> bool:
    """Say whether right and wrong are hidden. Only handing in a course brings them out."""
    sitting = lesson.courses.sitting
    is_handed_in = is_answering(lesson) and sitting and sitting.is_handed_in
    return lesson.practice.is_set and lesson.practice.holds_back and not is_handed_in


def shown_marks(lesson: Lesson, exercise: Exercise, attempt: Attempt) -> dict[str, Mark]:
    """Mark the answers. While marks are held back, only say which cannot be read."""
    marked = marks(exercise, attempt.typed)
    if is_held_back(lesson):
        return {name: mark for name, mark in marked.items() if mark.verdict == "unreadable"}
    return marked


def offers_solutions(lesson: Lesson) -> bool:
    return lesson.practice.solutions and not is_held_back(lesson)


def has_hint(lesson: Lesson, attempt: Attempt, step: WorkedStep) -> bool:
    """Say whether the student has opened a step's hint, and may see it."""
    return bool(lesson.practice.hints and step.hint) and attempt.helped.get(step.name, 0) >= HINT


def has_solution(lesson: Lesson, attempt: Attempt, step: WorkedStep) -> bool:
    """Say whether the student has opened a step's solution, and may see it."""
    return offers_solutions(lesson) and attempt.helped.get(step.name, 0) >= SOLUTION
