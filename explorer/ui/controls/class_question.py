"""Ask which column is the class, where the table does not settle it."""

from functools import partial

from explorer.figures import checkup as figure
from explorer.figures.actions import Action
from explorer.ui.runtime.components import html
from explorer.ui.session import Session


def class_question(session: Session) -> None:
    data = session.lesson.data
    if data.open_candidates:
        html(session, "class-question", figure.class_question(data), partial(_act, session))


def _act(session: Session, action: Action) -> None:
    match action:
        case ["class", str(name)] if name in session.lesson.data.table.columns:
            session.set(session.lesson.with_role(name, "class"))
