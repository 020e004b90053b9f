"""The document of Practice: the question, the student's answers, and the help that they opened."""

from htpy import Node, p

from explorer.errors import InputError
from explorer.figures.document import Document, Formulas, Heading, Picture
from explorer.figures.steps import answer
from explorer.lesson import reveal
from explorer.locales import _
from explorer.ui.practice import figures, on_show
from explorer.ui.runtime import katex
from explorer.ui.session import Session


def document(session: Session) -> Document:
    """Write only what the page shows, so that an export is no way round a withheld solution."""
    lesson, settings = session.lesson, session.lesson.practice
    if on_show.needs_name(lesson):
        raise InputError(on_show.ASK_FOR_NAME)
    exercise = on_show.exercise(session)
    attempt = settings.attempt_at(settings.name_of(exercise))
    marked, values = on_show.shown_marks(lesson, exercise, attempt), exercise.values()
    presented = 0  # steps that the presenter has revealed
    if lesson.presenting and settings.can_be_revealed:
        shown = reveal.steps_shown("practice", lesson)
        presented = len(exercise.steps) if shown is None else shown
    steps: list[Node] = []
    for j, step in enumerate(exercise.steps):
        notes = [figures.feedback(step, marked[step.name])] if step.name in marked else []
        if on_show.has_hint(lesson, attempt, step):
            notes.append(f"{_('Hint')}: {figures.hint(step)}")
        if j < presented or on_show.has_solution(lesson, attempt, step):
            notes.append(f"{_('Solution')}: {figures.solution(exercise, step, values)}")
        entered = answer(step, attempt.typed.get(step.name, ""))
        line = figures.line(step, entered or figures.blank(step))
        steps += [Formulas([line]), [p(".note")[note] for note in notes]]
    student = p(".facts")[settings.student]
    content = [student, figures.question(exercise), Heading(_("Working")), steps]
    if "$" in exercise.text:
        content.append(Picture(katex.embedded()))
    return Document(_("Practice"), "practice", content)
