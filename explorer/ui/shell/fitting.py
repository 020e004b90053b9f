"""A page that is whole without scrolling, as a projector and an embedded view need it."""

import streamlit as st
from htpy import Element, Node, fragment, template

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


def room_for(whole: Node) -> Element:
    """Have the type fitted to what will replace this element's siblings at the end of a reveal."""
    return template(data_whole="".join(fragment[whole].iter_chunks()))
