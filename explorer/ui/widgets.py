"""Streamlit widgets that show a part of the session and hand changes back to it."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, TypedDict, TypeVar

import streamlit as st

from explorer.locales import _
from explorer.models.scene import MOST_SEED
from explorer.ui.session import Part, Session

T = TypeVar("T")


class Binding(TypedDict):
    key: str
    on_change: Callable[[], Any]


def bind(session: Session, name: str, value: T, change: Callable[[T], None]) -> Binding:
    """Arguments that make a widget show `value`, and call `change` with what the user picks."""
    # A widget holds its options as they are displayed, so each language has its own. So has each
    # visit to a page, where Streamlit would restart the widget from its default under the old key.
    key = f"{name}-{session.language}-{session.visits}"

    def changed() -> bool:
        # Streamlit also calls back with an unchanged value, for a widget that it has just rebuilt.
        # One from an earlier visit is no longer known, and says nothing of the lesson as it is now.
        if key not in st.session_state or key not in session.widget_values:
            return False
        if st.session_state[key] == session.widget_values[key]:
            return False
        picked = session.widget_values[key] = st.session_state[key]
        session.attempt(lambda: change(picked))
        return True

    if changed():  # a newer rerun cut the callback short
        st.rerun()
    # Writing the value that it already has would undo a key press that is still on its way.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    session.widget_values[key] = value
    return {"key": key, "on_change": changed}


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
