"""Why does my answer differ? Find the conventions or the slip behind a number."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.first_page import FirstPageSettings
from explorer.locales import _
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.options import Options
from explorer.models.core.slips import SLIP_NAMES
from explorer.models.given.reading import read
from explorer.models.practice.conventions import Match, conventions, slips
from explorer.models.practice.entry import Entry
from explorer.tables.table import some
from explorer.ui.controls import given
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import notice
from explorer.ui.session import Session

KEY = "differences"
MOST = 5


def section(session: Session) -> None:
    st.session_state.setdefault(KEY, bool(session.lesson.first_page.checked))
    box = st.expander(_("Why does my answer differ?"), key=KEY, on_change="rerun")
    if box.open:
        with box:
            check(session)


def check(session: Session) -> None:
    typed = session.lesson.first_page.checked
    if session.route:
        query, features = session.lesson.query, session.lesson.data.features
        if session.lesson.given.on:
            query = read(given.on_show(session)[0]).query
            features = list(query)
        asked = [f"{name}={query[name][:30]}" for name in features if query.get(name)]
        st.text(_("This is about the first page, which asks: {query}", query=some(asked)))
    label = _("Your posterior or product, or one from a book or tool")
    binding = bind(
        session, "checked", typed, lambda new: session.change(FirstPageSettings, checked=new)
    )
    if text := st.text_input(label, max_chars=40, **binding):
        try:
            explain = _explain_given if session.lesson.given.on else _explain
            explain(session, Entry.read(text))
        except InputError as error:
            notice(session, "no-number", error.message)


def _explain(session: Session, entry: Entry) -> None:
    lesson = session.lesson
    found = conventions(lesson.data, lesson.options, lesson.query, entry)
    if right := [m for m in found if (m.data, m.options) == (lesson.data, lesson.options)]:
        st.text(_("✓ That is {what}, just as it is worked here.", what=some(map(_name, right))))
    elif found:
        for j, match in enumerate(found[:MOST]):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.text(_described(match, lesson.options), width="stretch")
                st.button(_("Apply"), key=f"apply-{j}", on_click=partial(_apply, session, match))
    else:
        _name_slips(session.model(), lesson.query, entry)


def _explain_given(session: Session, entry: Entry) -> None:
    """Given probabilities leave no convention open, so a number is right or else a slip."""
    reading = read(given.on_show(session)[0])
    if reading.lacks:
        raise InputError(reading.lacks)
    assert reading.model
    answer = reading.model.explain(reading.query)
    results = {f"p(y={y} | x)": value for y, value in answer.posterior.items()}
    results |= {f"p(x, y={y})": value for y, value in answer.joint.items()}
    if right := [name for name, value in results.items() if entry.matches(value)]:
        st.text(_("✓ That is {what}, just as it is worked here.", what=some(right)))
    else:
        _name_slips(reading.model, reading.query, entry)


def _name_slips(model: NaiveBayes, query: Mapping[str, str], entry: Entry) -> None:
    slipped = slips(model, query, entry)
    for what, slip in slipped[:MOST]:
        st.text(_("✗ That is {what} if you {slip}.", what=what, slip=_(SLIP_NAMES[slip])))
    if not slipped:
        st.write(
            _(
                "No usual convention or slip that was tried gives that number. "
                "Check the table and the query."
            )
        )


def _name(match: Match) -> str:
    return f"p(y={match.label} | x)" if match.is_posterior else f"p(x, y={match.label})"


def _described(match: Match, own: Options) -> str:
    settings = [f"α = {match.options.alpha:g}"]
    if match.options.prior != own.prior:
        settings.append(_("the prior counted from the rows"))
    if match.options.alpha and match.options.prior == "counted":
        settings.append(
            _("a smoothed prior") if match.options.smooth_prior else _("an unsmoothed prior")
        )
    if match.data.columns_of("number"):
        settings.append(_("variance divided by {divisor}", divisor=match.options.variance))
    recasts = {"category": _("numbers as categories"), "number": _("categories as numbers")}
    settings += [recasts[match.recast]] if match.recast else []
    return _("That is {what}, with {settings}.", what=_name(match), settings=", ".join(settings))


def _apply(session: Session, match: Match) -> None:
    session.change(Lesson, data=match.data, options=match.options)
    session.destination = ""
