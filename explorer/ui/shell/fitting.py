"""A page that is whole without scrolling, as a projector and an embedded view need it."""

import streamlit as st

from explorer.ui.runtime.components import asset, component
from explorer.ui.session import Session


def styles(sheet: str) -> None:
    """Make the page compact. The sheet adds its own rules, and the range of the type's size."""
    st.html(f"<style>{asset('fitting.css')}{asset(sheet)}</style>")


def fit(session: Session) -> None:
    """Have the browser choose the largest type at which the page fits, afresh for each view."""
    tour = session.lesson.tour
    view = f"{session.route} {tour.step if tour else ''}"
    component("fitting")(key="unseen-fitting", data=view)
