"""The frame of every page: navigation, styles and language."""

import json

import streamlit as st

from explorer.locales import LANGUAGES, _
from explorer.ui import session as sessions
from explorer.ui.boundaries import page as boundaries
from explorer.ui.components import ASSETS, asset
from explorer.ui.naive_bayes import page as naive_bayes
from explorer.ui.session import Session
from explorer.ui.widgets import bind


def main() -> None:
    session = sessions.current()
    st.set_page_config(
        page_title=_("Bayes Explorer"),
        page_icon=ASSETS / "icon.svg",
        layout="wide",
        initial_sidebar_state=230,
    )
    page = st.navigation(
        [
            st.Page(naive_bayes.show, title=_("Naive Bayes"), default=True),
            st.Page(boundaries.show, title=_("Boundaries"), url_path="boundaries"),
        ],
        position="top",
    )
    _styles()
    with st.sidebar:
        _language_switch(session)
    page.run()


def _styles() -> None:
    # Streamlit's uploader has English of its own, which the style sheet replaces with this.
    browse = json.dumps(_("Choose a file"), ensure_ascii=False)
    sheets = "".join(asset(path.name) for path in sorted(ASSETS.glob("*.css")))
    st.html(f"<style>:root{{--browse:{browse}}}{sheets}</style>")


def _language_switch(session: Session) -> None:
    st.segmented_control(
        _("Language"),
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        required=True,
        label_visibility="collapsed",
        width="stretch",
        **bind(session, "language", session.language, lambda c: setattr(session, "language", c)),
    )
    if st.query_params.get("lang") != session.language:
        st.query_params["lang"] = session.language
