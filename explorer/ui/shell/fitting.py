"""Fit a page to the window without scrolling, for presenting and for an embedded view."""

import streamlit as st
from htpy import Element, Node, template

from explorer.figures.rendering import render
from explorer.ui.runtime.assets import asset
from explorer.ui.runtime.components import component
from explorer.ui.session import Session


def styles(sheet: str) -> None:
    """Apply the compact layout, and then `sheet`, which sets the range of font sizes."""
    st.html(f"<style>{asset('fitting.css')}{asset(sheet)}</style>")


def fit(session: Session) -> None:
    """Make the browser choose the largest font at which the page fits, anew for each view."""
    tour = session.lesson.tour
    view = f"{session.route} {tour.step if tour else ''}"
    component("fitting")(key="unseen-fitting", data=view)


def room_for(whole: Node) -> Element:
    """Return a hidden template that reserves room for a fully revealed answer.

    fitting.js measures `whole` in place of the template's siblings, so that the font does not
    shrink as the answer is revealed.
    """
    return template(data_whole=render(whole))
