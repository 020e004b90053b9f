"""The frame of every page: navigation, styles and language."""

import json
from functools import partial

import streamlit as st

from explorer.locales import LANGUAGES, _
from explorer.storage.lessons import to_file
from explorer.ui import classroom, priors, sharing
from explorer.ui import session as sessions
from explorer.ui.boundaries import page as boundaries
from explorer.ui.components import ASSETS, styles
from explorer.ui.evaluate import page as evaluate
from explorer.ui.independence import page as independence
from explorer.ui.markov import page as markov
from explorer.ui.naive_bayes import page as naive_bayes
from explorer.ui.practice import page as practice
from explorer.ui.session import Session
from explorer.ui.widgets import switch


def main() -> None:
    session = sessions.current()
    st.set_page_config(
        page_title=_("Bayes Explorer"),
        page_icon=ASSETS / "icon.svg",
        layout="wide",
        initial_sidebar_state=230,
    )
    pages = {
        "": st.Page(naive_bayes.show, title=_("Naive Bayes"), default=True),
        "boundaries": st.Page(boundaries.show, title=_("Boundaries"), url_path="boundaries"),
        "independence": st.Page(
            independence.show, title=_("Independence"), url_path="independence"
        ),
        "priors": st.Page(priors.show, title=_("Priors"), url_path="priors"),
        "markov": st.Page(markov.show, title=_("Markov chains"), url_path="markov"),
        "evaluate": st.Page(evaluate.show, title=_("Evaluate"), url_path="evaluate"),
        "practice": st.Page(practice.show, title=_("Practice"), url_path="practice"),
    }
    page = st.navigation(list(pages.values()), position="top")
    if session.destination is not None:
        route, session.destination = session.destination, None
        if route != page.url_path:
            st.switch_page(pages[route])
    session.arrive(page.url_path)
    _styles()
    with st.sidebar:
        _language_switch(session)
    top = st.container(gap=None)  # always there, so that the page below keeps its place
    with top:
        classroom.bars(session)
    page.run()
    with top:
        sharing.keep_address(session)
    with st.sidebar.container(gap="xsmall"):
        sharing.share_button(session)
        classroom.buttons(session)


def on_error(error: Exception) -> bool:
    """In place of a traceback, which Streamlit has logged: a calm word, and the user's work."""
    session = sessions.current()
    st.warning(
        _(
            "Something went wrong on this page, and it has been logged. Your work is safe: save "
            "it here, undo your last change, or go to another page."
        )
    )
    with st.container(horizontal=True):
        saved = partial(to_file, session.lesson, "", session.language)
        st.download_button(
            _("Save as a lesson file"), saved, "rescued.lesson.json", on_click="ignore"
        )
        st.button(_("Undo"), on_click=session.undo, disabled=not session.history, key="rescue")
    return True


def _styles() -> None:
    # Streamlit's uploader has English of its own, which the style sheet replaces with this.
    browse = json.dumps(_("Choose a file"), ensure_ascii=False)

    st.html(f"<style>:root{{--browse:{browse}}}{styles()}</style>")


def _language_switch(session: Session) -> None:
    chosen = partial(setattr, session, "language")
    switch(session, "language", _("Language"), LANGUAGES, session.language, chosen, width="stretch")
