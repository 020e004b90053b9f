"""What Practice shows, which its page and its export must agree on."""

from explorer.lesson import Lesson
from explorer.lesson.practice import Attempt
from explorer.lesson.questions import Question
from explorer.locales import Message
from explorer.models.core.steps import WorkedStep
from explorer.teaching.exercise import Exercise
from explorer.ui.session import Session

HINT, SOLUTION = 1, 2
ASK_FOR_NAME = Message("Type your name and press Enter, to get your question.")


def needs_name(lesson: Lesson) -> bool:
    """Say whether the question waits for a student's name. A projector shows the teacher's own."""
    settings = lesson.practice
    has_variants = settings.is_set and settings.variants
    return has_variants and settings.variant is None and not lesson.presenting


def exercise(session: Session) -> Exercise:
    return session.remember(Question.exercise, Question.of(session.lesson), session.language)


def has_hint(lesson: Lesson, attempt: Attempt, step: WorkedStep) -> bool:
    """Say whether the student has opened a step's hint, and may see it."""
    return lesson.practice.hints and attempt.helped.get(step.name, 0) >= HINT


def has_solution(lesson: Lesson, attempt: Attempt, step: WorkedStep) -> bool:
    """Say whether the student has opened a step's solution, and may see it."""
    return lesson.practice.solutions and attempt.helped.get(step.name, 0) >= SOLUTION
