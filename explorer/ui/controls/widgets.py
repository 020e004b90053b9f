"""Streamlit widgets that show a part of the session and hand changes back to it."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

import streamlit as st

from explorer.locales import _
from explorer.models.plane.scene import MOST_SEED
from explorer.ui.runtime.binding import Binding, bind
from explorer.ui.session import Part, Session


def setting(session: Session, part: Part, name: str, shown: object = None) -> Binding:
    """Bind a field of the lesson. `shown` stands in for a value that cannot be shown as it is."""
    value = getattr(getattr(session.lesson, part), name) if shown is None else shown
    return bind(session, f"{name}-{part}", value, lambda new: session.change(part, **{name: new}))


def held(session: Session, view: object, name: str, shown: object = None) -> Binding:
    """Bind an attribute of one of the views, which no link holds."""
    value = getattr(view, name) if shown is None else shown
    return bind(session, name, value, partial(setattr, view, name))


def switch(
    label: str,
    titles: Mapping[Any, str],
    binding: Binding,
    width: Literal["content", "stretch"] = "content",
) -> None:
    """A row of buttons, of which one is always chosen. The label is for screen readers."""
    # Streamlit looks for an emoji in each first word, which takes a slow import. This leaves none.
    spaced = {key: f" {title}" for key, title in titles.items()}
    st.segmented_control(
        label,
        list(titles),
        format_func=spaced.__getitem__,
        required=True,
        label_visibility="collapsed",
        width=width,
        **binding,
    )


def radio(label: str, titles: Mapping[Any, str], binding: Binding) -> None:
    st.radio(label, list(titles), format_func=titles.__getitem__, **binding)


def menu(label: str, titles: Mapping[Any, str], binding: Binding, labelled: bool = True) -> None:
    """A short list. It cannot be searched, so a phone's keyboard stays closed."""
    st.selectbox(
        label,
        list(titles),
        format_func=titles.__getitem__,
        filter_mode=None,
        label_visibility="visible" if labelled else "collapsed",
        **binding,
    )


def seed(binding: Binding) -> None:
    st.number_input(_("Seed"), 0, MOST_SEED, **binding)


def plain(text: str) -> str:
    """Users' text for a label, where Streamlit would read Markdown, maths, emoji and links."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"\u2060\\{mark[0]}", text)
