"""Export a page's document."""

from importlib import import_module

from explorer.ui.controls.export import rendered
from explorer.ui.session import Session


def exported(page, lesson_or_session, suffix):
    is_session = isinstance(lesson_or_session, Session)
    session = lesson_or_session if is_session else Session(lesson_or_session, "en")
    session.activate_language()
    document = import_module(f"explorer.ui.{page}.export").document(session)
    return rendered(session, document, suffix)
