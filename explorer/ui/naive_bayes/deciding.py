"""The losses and the equation of the table's model, under the table."""

from explorer.lesson import Lesson
from explorer.lesson.first_page import FirstPageSettings
from explorer.ui.controls import equation, losses, query
from explorer.ui.session import Session


def sections(session: Session) -> None:
    lesson, model = session.lesson, session.model()
    losses.section(
        session,
        "losses",
        lesson.losses,
        model.classes,
        lambda typed: session.change(Lesson, losses=typed),
    )
    equation.section(
        session,
        "equation",
        model,
        lesson.first_page.pair,
        lambda pair: session.change(FirstPageSettings, pair=pair),
        query.answerable(session, model)[0],
    )
