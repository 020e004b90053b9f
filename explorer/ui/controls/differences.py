"""Explain why a user's answer differs from ours: by another convention, or a common mistake."""

from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.figures import numbers
from explorer.lesson import Lesson
from explorer.lesson.first_page import FirstPageSettings
from explorer.locales import _
from explorer.models.classifiers.choice import MODELS
from explorer.models.core.mistakes import MISTAKE_NAMES
from explorer.models.core.options import Options
from explorer.models.given.reading import read
from explorer.tables.dataset import Dataset
from explorer.tables.table import abbreviated_list
from explorer.teaching.conventions import (
    MISTAKE,
    Result,
    Setting,
    explanations,
    of_model,
    of_table,
)
from explorer.teaching.entry import Entry
from explorer.ui.controls import given
from explorer.ui.controls.widgets import text_box
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import notice
from explorer.ui.session import Session

MOST_EXPLANATIONS = 5
LONGEST_VALUE = 60


def check(session: Session) -> None:
    """Draw the box for the user's number, and the explanations that match it."""
    typed = session.lesson.first_page.checked
    if session.route:
        query, features = session.lesson.query, session.lesson.data.features
        if session.lesson.given.on:
            query = read(given.on_show(session)[0]).query
            features = list(query)
        asked = [f"{name}={_truncated(query[name])}" for name in features if query.get(name)]
        st.text(
            _("This is about the first page, which asks: {query}", query=abbreviated_list(asked))
        )
    label = _("Your posterior or product, or one from a book or tool")
    binding = bind(
        session, "checked", typed, lambda new: session.change(FirstPageSettings, checked=new)
    )
    text_box(label, binding, max_chars=40)
    if typed:
        try:
            _explain(session, Entry.read(typed))
        except InputError as error:
            notice(session, "no-number", error.message)


def _truncated(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else f"{value[:LONGEST_VALUE]}…"


def _explain(session: Session, entry: Entry) -> None:
    found = explanations(_results(session), entry)[:MOST_EXPLANATIONS]
    for j, result in enumerate(found):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.text(described(result, entry, session.lesson.options), width="stretch")
            if result.setting:
                apply = partial(_apply, session, result.setting)
                st.button(_("Apply"), key=f"apply-{j}", on_click=apply)
    if not found:
        st.write(
            _(
                "No usual convention or common mistake that was tried gives that number. "
                "Check the table and the query."
            )
        )
    if not 0 < entry.digits < MISTAKE:
        return
    if not found:
        st.caption(_("Common mistakes are tried only on a fraction, or on three digits or more."))
    elif any(result.departures for result in found):
        st.caption(_("So few digits often match by chance. Give more, if you have them."))


def _results(session: Session) -> list[Result]:
    """List the values that each convention and each common mistake would give."""
    lesson = session.lesson
    if not lesson.given.on:
        return session.remember(_of_table, lesson.data, lesson.options, tuple(lesson.query.items()))
    # Given probabilities leave no convention open.
    reading = read(given.on_show(session)[0])
    if reading.lacks:
        raise InputError(reading.lacks)
    assert reading.model
    return of_model(reading.model, reading.query)


def _of_table(data: Dataset, options: Options, query: tuple[tuple[str, str], ...]) -> list[Result]:
    """Call `of_table` with a hashable query, so that the session can cache the result."""
    return of_table(data, options, dict(query))


def described(result: Result, entry: Entry, current: Options) -> str:
    """Describe a matching result. Any but our own answer is hedged, as it may match by chance."""
    what = result.name
    if result.mistakes:
        mistakes = _(", or ").join(_(MISTAKE_NAMES[mistake]) for mistake in result.mistakes)
        return _(
            "✗ That is {what} if you {mistakes}, which may be the cause.",
            what=what,
            mistakes=mistakes,
        )
    if not result.departures and entry.matches(result.value):
        return _("✓ That is {what}, just as it is worked here.", what=what)
    value = numbers.decimal(result.value)
    if not result.departures:
        return _("✓ That is {what} = {value}, to the digits given.", what=what, value=value)
    settings = _conventions(result.setting, current) if result.setting else []
    if result.places:
        settings.append(_("each factor rounded to {places} places", places=result.places))
    return _(
        "That may be {what}, with {settings}: {value}.",
        what=what,
        settings=_(", ").join(settings),
        value=value,
    )


def _conventions(setting: Setting, current: Options) -> list[str]:
    """List the ways in which a setting differs from the current options."""
    tried, phrases = setting.options, []
    if tried.model != current.model:
        phrases.append(_(MODELS[tried.model]))
    if (tried.alpha, tried.smooth_prior) != (current.alpha, current.smooth_prior):
        phrases.append(f"α = {tried.alpha:g}")
        if tried.alpha and tried.prior == "counted":
            phrases.append(
                _("a smoothed prior") if tried.smooth_prior else _("an unsmoothed prior")
            )
    if tried.prior != current.prior:
        phrases.append(_("the prior counted from the rows"))
    if tried.variance != current.variance:
        phrases.append(_("{divisor} as the variance's divisor", divisor=tried.variance))
    if tried.text_model != current.text_model:
        models = {
            "multinomial": _("the multinomial model"),
            "bernoulli": _("the Bernoulli model"),
            "binary": _("each word counted once in a message"),
        }
        phrases.append(models[tried.text_model])
    recasts = {"category": _("numbers as categories"), "number": _("categories as numbers")}
    return [*phrases, recasts[setting.recast]] if setting.recast else phrases


def _apply(session: Session, setting: Setting) -> None:
    """Adopt a setting, and go to the first page to show its result."""
    session.change(Lesson, data=setting.data, options=setting.options)
    session.destination = ""
