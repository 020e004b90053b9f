"""The sections under the table: why, losses, the error rate, the equation, and a check."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from explorer.lesson import Lesson
from explorer.lesson.first_page import FirstPageSettings, Section
from explorer.locales import _
from explorer.ui.controls import differences, equation, losses, query
from explorer.ui.naive_bayes import density, error_rate, export, sections
from explorer.ui.session import Session


def show(session: Session, is_fitted: bool) -> None:
    offered: dict[Section, Callable[[], None]] = {}
    if is_fitted:
        offered["contributions"] = partial(_contributions, session)
        offered["losses"] = partial(_losses, session)
        offered["errors"] = partial(error_rate.show, session)
        offered["check"] = partial(differences.check, session)
    if is_fitted and export.has_equation(session):
        offered["equation"] = partial(_equation, session)
    if is_fitted and density.is_offered(session.chosen_model()):
        offered["density"] = partial(density.section, session)
    if session.lesson.data.source.sample in ("lesson", "lesson_en"):
        offered["corrections"] = _corrections
    if offered:
        sections.show(session, offered, session.lesson.first_page.section, partial(_open, session))


def is_echoed(session: Session) -> bool:
    """Say whether the open section shows something that depends on the rows or the query."""
    echoed = ("contributions", "density", "errors", "equation", "check")
    return session.lesson.first_page.section in echoed


def _open(session: Session, section: Section | None) -> None:
    pair = session.lesson.first_page.pair
    if section == "equation":
        pair = equation.among(pair, session.chosen_model().classes)
    session.change(FirstPageSettings, section=section, pair=pair)


def _contributions(session: Session) -> None:
    model = session.chosen_model()
    sections.contributions(session, model, query.answerable(session, model)[0])


def _losses(session: Session) -> None:
    losses.editor(
        session,
        "losses",
        session.lesson.losses,
        session.chosen_model().classes,
        lambda typed: session.change(Lesson, losses=typed),
    )


def _equation(session: Session) -> None:
    model = session.chosen_model()
    equation.show(
        session,
        "equation",
        model,
        session.lesson.first_page.pair,
        lambda pair: session.change(FirstPageSettings, pair=pair),
        query.answerable(session, model)[0],
    )


def _corrections() -> None:
    st.markdown(
        _(
            "1. p(x|y) is the **likelihood**, and p(y) is the **prior**.\n"
            "2. The counts *are* the **maximum-likelihood estimate**.\n"
            "3. Counting is not Bayesian, but **smoothing** is: it gives the posterior mean "
            "under a Dirichlet prior."
        )
    )
