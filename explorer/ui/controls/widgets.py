"""Streamlit's widgets, as this app uses them."""

import re
from collections.abc import Mapping
from typing import Any, Literal

import streamlit as st

from explorer.locales import _
from explorer.models.plane.scene import MOST_SEED
from explorer.ui.runtime.binding import Binding


def switch(
    label: str,
    titles: Mapping[Any, str],
    binding: Binding,
    width: Literal["content", "stretch"] = "content",
) -> None:
    """Draw a row of buttons, of which one is always chosen. The label is for screen readers."""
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
    """Draw a short list. It cannot be searched, so a phone's keyboard stays closed."""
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
    """Escape users' text for a label, in which Streamlit reads Markdown, maths and links."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"\u2060\\{mark[0]}", text)


def numbered(title: str, count: int) -> list[str]:
    """Name so many things of one sort: the first plainly, and the others with a number."""
    return [title if j == 1 else f"{title} {j}" for j in range(1, count + 1)]
