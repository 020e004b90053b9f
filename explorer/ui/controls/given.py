"""Which given probabilities are on show."""

from explorer.lesson.shown_given import shown_given
from explorer.locales import Message
from explorer.models.given.typed import TypedModel
from explorer.ui.session import Session


def on_show(session: Session) -> tuple[TypedModel, Message | None]:
    """Return the typed model, and a note on how it was begun."""
    return shown_given(session.lesson, session.model)
