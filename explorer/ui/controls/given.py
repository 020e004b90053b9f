"""Which given probabilities are on show."""

from dataclasses import replace

from explorer.errors import InputError
from explorer.lesson.given import BLANK
from explorer.locales import Message
from explorer.models.given.templates import from_counts, problems
from explorer.models.given.typed import TypedModel
from explorer.ui.session import Session


def on_show(session: Session) -> tuple[TypedModel, Message | None]:
    """Return the typed model, and a note on how it was begun."""
    settings = session.lesson.given
    if settings.edited:
        return settings.edited, None
    start, note = _start(session)
    return start.asking(settings.asked), note


def _start(session: Session) -> tuple[TypedModel, Message | None]:
    lesson = session.lesson
    if problem := problems().get(lesson.given.start or ""):
        return problem.typed[session.language], None
    if lesson.given.start == BLANK or lesson.data.is_blank:
        return TypedModel.blank(), None
    try:
        typed, note = from_counts(session.model(), lesson.query)
    except InputError as error:
        return TypedModel.blank(), error.message
    return replace(typed, losses=lesson.losses, private=bool(lesson.data.source.file_name)), note
