"""Why does my answer differ? Find the conventions that give a book's number."""

from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.locales import _
from explorer.models.conventions import Match, conventions
from explorer.models.marking import Entry
from explorer.ui.components import notice
from explorer.ui.session import Session

MOST = 5


def differences(session: Session) -> None:
    section = st.expander(_("Why does my answer differ?"), key="differences", on_change="rerun")
    if not section.open:
        return
    lesson = session.lesson
    with section:
        asked = ", ".join(f"{name}={value[:30]}" for name, value in list(lesson.query.items())[:8])
        st.text(_("This is about the first page, which asks: {query}", query=asked))
        label = _("A posterior or a product from your book or tool")
        if not (text := st.text_input(label, max_chars=40)):
            return
        try:
            found = conventions(lesson.data, lesson.options, lesson.query, Entry.read(text))
        except InputError as error:
            notice(session, "no-number", error.message)
            return
        if not found:
            st.write(
                _("None of the usual conventions gives that number. Check the table and the query.")
            )
        for j, match in enumerate(found[:MOST]):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(_described(match), width="stretch")
                st.button(_("Apply"), key=f"apply-{j}", on_click=partial(_apply, session, match))


def _described(match: Match) -> str:
    settings = [f"α = {match.options.alpha:g}"]
    if match.options.alpha:
        settings.append(
            _("a smoothed prior") if match.options.smooth_prior else _("an unsmoothed prior")
        )
    if "number" in match.data.kinds.values():
        settings.append(_("variance divided by {divisor}", divisor=match.options.variance))
    recasts = {"category": _("numbers as categories"), "number": _("categories as numbers")}
    settings += [recasts[match.recast]] if match.recast else []
    what = f"p(y={match.label} | x)" if match.is_posterior else f"p(x, y={match.label})"
    return _("That is {what}, with {settings}.", what=what, settings=", ".join(settings))


def _apply(session: Session, match: Match) -> None:
    session.update(data=match.data, options=match.options)
    session.destination = ""
