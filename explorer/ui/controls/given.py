"""Which given probabilities are on show, and their entries in the list of tables."""

from dataclasses import replace

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.given import BLANK, GivenSettings
from explorer.locales import Message
from explorer.models.given.templates import from_counts, problems
from explorer.models.given.typed import TypedModel
from explorer.ui.session import Session

_PROBLEM = "given-"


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


def problem_titles(session: Session) -> dict[str, str]:
    return {_PROBLEM + key: own.title[session.language] for key, own in problems().items()}


def chosen(session: Session) -> str | None:
    """Return the entry that is on show, or None where the page shows the table or its counts."""
    settings = session.lesson.given
    if session.route or not settings.on:
        return None
    if settings.edited:
        return "edited"
    if settings.start in problems():
        return f"{_PROBLEM}{settings.start}"
    return BLANK if settings.start else None


def credit(session: Session) -> str | None:
    problem = problems().get(session.lesson.given.start or "")
    return problem.credit[session.language] if problem else None


def is_entry(key: str) -> bool:
    return key.startswith(_PROBLEM)


def take(session: Session, key: str) -> None:
    session.change(Lesson, given=GivenSettings.starting(key.removeprefix(_PROBLEM)))
    session.destination = ""
