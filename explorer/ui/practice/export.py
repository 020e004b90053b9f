"""The document of Practice: the question, the student's answers, and the help that they opened."""

from htpy import Node, p

from explorer.errors import InputError
from explorer.figures.document import Document, Formulas, Heading
from explorer.lesson import reveal
from explorer.lesson.questions import Question
from explorer.locales import Message, _
from explorer.teaching.marking import marks
from explorer.ui.practice import figures
from explorer.ui.practice.page import HINT, SOLUTION
from explorer.ui.session import Session


def document(session: Session) -> Document:
    """Write only what the page shows, so that an export is no way round a withheld solution."""
    lesson, settings = session.lesson, session.lesson.practice
    needs_name = settings.is_set and settings.variants and settings.variant is None
    if needs_name and not lesson.presenting:
        raise InputError(Message("Type your name and press Enter, to get your question."))
    exercise = session.remember(Question.exercise, Question.of(lesson), session.language)
    attempt = settings.attempt_at(settings.name_of(exercise))
    marked, values = marks(exercise, attempt.typed), exercise.values()
    presented = 0  # steps that the presenter has revealed
    if lesson.presenting and settings.solutions:
        shown = reveal.steps_shown("practice", lesson)
        presented = len(exercise.steps) if shown is None else shown
    steps: list[Node] = []
    for j, step in enumerate(exercise.steps):
        helped = attempt.helped.get(step.name, 0)
        notes = [figures.feedback(marked[step.name])] if step.name in marked else []
        if settings.hints and helped >= HINT:
            notes.append(f"{_('Hint')}: {_(step.hint)}")
        if j < presented or (settings.solutions and helped >= SOLUTION):
            notes.append(f"{_('Solution')}: {figures.solution(exercise, step, values)}")
        line = f"{figures.title(step)} = {attempt.typed.get(step.name) or figures.BLANK}"
        steps += [Formulas([line]), [p(".note")[note] for note in notes]]
    student = p(".facts")[settings.student]
    content = [student, figures.question(exercise), Heading(_("Working")), steps]
    return Document(_("Practice"), "practice", content)
