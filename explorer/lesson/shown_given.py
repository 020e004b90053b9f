"""Which given probabilities are on show."""

from collections.abc import Callable
from dataclasses import replace

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.given import BLANK
from explorer.locales import Message, language
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.given.templates import from_counts, problems
from explorer.models.given.typed import TypedModel

Counted = Callable[[], NaiveBayes]  # returns the lesson's model, if the caller keeps one


def shown_given(lesson: Lesson, model: Counted | None = None) -> tuple[TypedModel, Message | None]:
    """Return the typed model, and a note on how it was begun."""
    settings = lesson.given
    if settings.edited:
        return settings.edited, None
    start, note = _start(lesson, model)
    return start.asking(settings.asked), note


def _start(lesson: Lesson, model: Counted | None) -> tuple[TypedModel, Message | None]:
    if problem := problems().get(lesson.given.start or ""):
        return problem.typed[language.get()], None
    if lesson.given.start == BLANK or lesson.data.is_blank:
        return TypedModel.blank(), None
    try:
        counted = model() if model else fitted(lesson.data, lesson.options)
        typed, note = from_counts(counted, lesson.query)
    except InputError as error:
        return TypedModel.blank(), error.message
    return replace(typed, losses=lesson.losses, private=bool(lesson.data.source.file_name)), note
