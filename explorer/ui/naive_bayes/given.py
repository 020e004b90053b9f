"""The first page when probabilities are given: their cards, and beside them the working."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st
from htpy import Node, p

from explorer.figures import numbers, remarks
from explorer.figures.actions import Action
from explorer.figures.working import working
from explorer.lesson import Lesson
from explorer.lesson.first_page import Section
from explorer.lesson.given import GivenSettings
from explorer.locales import _
from explorer.models.given.losses import TypedLosses
from explorer.models.given.reading import TypedReading, read
from explorer.models.given.typed import TypedFeature, TypedModel, put
from explorer.ui.controls import differences, equation, given, layout, losses
from explorer.ui.controls.sources import problem
from explorer.ui.controls.widgets import menu, plain, text_box
from explorer.ui.naive_bayes import error_rate, sections
from explorer.ui.naive_bayes.figures.given_answer import pictures, unbalanced, working_view, zeros
from explorer.ui.naive_bayes.figures.typed import typed_cards
from explorer.ui.naive_bayes.source import rows_or_probabilities
from explorer.ui.naive_bayes.typed_edits import edited
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html
from explorer.ui.runtime.forms import form
from explorer.ui.session import Session
from explorer.ui.shell.fitting import room_for
from explorer.ui.shell.presenting import revealed


def show(session: Session) -> None:
    typed, note = given.on_show(session)
    reading = read(typed)
    hint = _("Type the probabilities that your problem gives, and choose the values to classify.")
    layout.heading(session, hint=hint)
    problem(session)
    left, right = st.container(key="desk").columns([2, 3], gap="medium")
    with left:
        _tools(session)
        cards = [typed_cards(typed, reading), p(".note")[note and _(note)]]
        form(session, "given", cards, partial(_edit, session))
        _sections(session, typed, reading)
        below_cards = st.container()
    with right:
        _pickers(session, typed)
        answer, drawn = _answer(session, typed, reading)
        # A projector has room for the pictures only on the left.
        html(session, "working", answer if session.lesson.presenting else [answer, drawn])
    if session.lesson.presenting:
        with below_cards:
            html(session, "pictures", drawn)


def _sections(session: Session, typed: TypedModel, reading: TypedReading) -> None:
    settings, model, query = session.lesson.given, reading.model, reading.query
    set_losses, compare = partial(_set_losses, session), partial(_compare, session)
    offered: dict[Section, Callable[[], None]] = {
        "losses": partial(
            losses.editor, session, "given-losses", typed.losses, typed.labels, set_losses
        )
    }
    if model:
        offered["contributions"] = partial(sections.contributions, session, model, query)
        offered["errors"] = partial(error_rate.show, session)
        offered["equation"] = partial(
            equation.show, session, "given-equation", model, settings.pair, compare, query
        )
        offered["check"] = partial(differences.check, session)
    sections.show(session, offered, settings.section, partial(_open, session, typed))


def _open(session: Session, typed: TypedModel, section: Section | None) -> None:
    pair = session.lesson.given.pair
    if section == "equation":
        pair = equation.among(pair, typed.labels)
    session.change(GivenSettings, section=section, pair=pair)


def _tools(session: Session) -> None:
    settings = session.lesson.given
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="tools"):
        rows_or_probabilities(session)
        st.space("stretch")
        st.button(
            _("From rows"),
            "from-rows",
            help=_("Start from the counts of the table's rows."),
            on_click=partial(_start_from_rows, session),
            disabled=settings.follows_table or session.lesson.data.is_blank,
        )


def _start_from_rows(session: Session) -> None:
    session.change(Lesson, given=session.lesson.given.starting(None))


def _save_edit(session: Session, typed: TypedModel) -> None:
    if typed != given.on_show(session)[0]:
        session.change(Lesson, given=session.lesson.given.with_edit(typed))


def _edit(session: Session, action: Action) -> None:
    _save_edit(session, edited(given.on_show(session)[0], action))


def _set_losses(session: Session, typed: TypedLosses | None) -> None:
    _save_edit(session, replace(given.on_show(session)[0], losses=typed))


def _compare(session: Session, pair: tuple[str, str] | None) -> None:
    session.change(GivenSettings, pair=pair)


def _pickers(session: Session, typed: TypedModel) -> None:
    with st.grid(4, min_column_width=125, gap=("xsmall", "small"), key="query"):
        for j, feature in enumerate(typed.features):
            _picker(session, j, feature)


def _picker(session: Session, j: int, feature: TypedFeature) -> None:
    symbol = f"x{numbers.superscript(j + 1)}"
    label, unknown = plain(numbers.feature_label(symbol, feature.name)), _("(unknown)")
    key = f"given-{j}"
    ask = partial(_ask, session, j)
    if feature.form != "table":
        binding = bind(session, key, feature.asked, ask)
        text_box(label, binding, placeholder=unknown, max_chars=40)
        return
    titles = {"": unknown}
    for v, value in enumerate(feature.values):
        is_distinct = value and value not in titles.values()
        titles[str(v)] = value if is_distinct else f"{value} ({v + 1})"
    asked = feature.asked if feature.asked in titles else ""
    binding = bind(session, key, asked, ask)
    menu(label, titles, binding)


def _ask(session: Session, j: int, text: str) -> None:
    """Change the query. That alone does not make a textbook's problem the user's own."""
    typed = given.on_show(session)[0]
    asked = put(tuple(feature.asked for feature in typed.features), j, text.strip())
    if session.lesson.given.edited:
        _save_edit(session, typed.asking(asked))
    else:
        session.change(GivenSettings, asked=asked)


def _answer(session: Session, typed: TypedModel, reading: TypedReading) -> tuple[Node, Node]:
    """Return the working, and the pictures that go with it."""
    if not reading.model:
        return reading.lacks and remarks.notice(_(reading.lacks), tone="change"), None
    view = working_view(typed, reading.model, reading.query)
    worked = [
        unbalanced(reading),
        working(view),
        losses.unfinished(typed.losses, typed.labels),
        zeros(view.answer),
    ]
    drawn = pictures(reading.model, view.answer)
    if (step := revealed(session, len(view.answer.terms) + 2)) is not None:
        return [working(replace(view, revealed=step)), room_for(worked)], room_for(drawn)
    return worked, drawn
