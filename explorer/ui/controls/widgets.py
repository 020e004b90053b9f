"""Streamlit's widgets, each bound to a value that is also its default. See runtime/binding.py."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import streamlit as st

from explorer.locales import _
from explorer.models.plane.scene import MOST_SEED
from explorer.ui.runtime.binding import Binding

Titles = Mapping[Any, str]  # what each option is called on the screen


def switch(
    label: str,
    titles: Titles,
    binding: Binding[Any],
    width: Literal["content", "stretch"] = "content",
    required: bool = True,
) -> None:
    """Draw a row of buttons, of which one is chosen. The label is for screen readers."""
    st.segmented_control(
        label,
        list(titles),
        default=binding.value if binding.value in titles else None,
        format_func=_without_icons(titles).__getitem__,
        required=required,
        label_visibility="collapsed",
        width=width,
        **binding.arguments(titles, can_be_empty=not required),
    )


def _without_icons(titles: Titles) -> Titles:
    """Put a space first, or Streamlit looks for an emoji there, which takes a slow import."""
    return {key: f" {title}" for key, title in titles.items()}


def radio(label: str, titles: Titles, binding: Binding[Any], **look: Any) -> None:
    index = _position(binding.value, titles)
    st.radio(label, list(titles), index, titles.__getitem__, **look, **binding.arguments(titles))


def menu(label: str, titles: Titles, binding: Binding[Any], labelled: bool = True) -> None:
    """Draw a short list. It cannot be searched, so a phone's keyboard stays closed."""
    st.selectbox(
        label,
        list(titles),
        _position(binding.value, titles),
        titles.__getitem__,
        filter_mode=None,
        placeholder=_("Choose one"),
        label_visibility="visible" if labelled else "collapsed",
        **binding.arguments(titles),
    )


def search_menu(
    label: str, names: Iterable[str] | Titles, binding: Binding[Any], **look: Any
) -> None:
    """Draw a list that can be searched, such as that of a table's columns."""
    titles = names if isinstance(names, Mapping) else {name: name for name in names}
    st.selectbox(
        label,
        list(titles),
        _position(binding.value, titles),
        lambda key: titles.get(key, key),  # a typed value has no title
        **look,
        **binding.arguments(titles),
    )


def _position(value: object, titles: Titles) -> int | None:
    return list(titles).index(value) if value in titles else None


def multiselect(label: str, names: Sequence[str], binding: Binding[list[str]], most: int) -> None:
    st.multiselect(
        label, names, binding.value, max_selections=most, placeholder="", **binding.arguments(names)
    )


def slider(label: str, least: float, most: float, binding: Binding[Any], **look: Any) -> None:
    st.slider(label, least, most, binding.value, **look, **binding.arguments((least, most)))


def number_box(label: str, least: float, most: float, binding: Binding[Any], **look: Any) -> None:
    st.number_input(label, least, most, binding.value, **look, **binding.arguments((least, most)))


def seed(binding: Binding[int]) -> None:
    number_box(_("Seed"), 0, MOST_SEED, binding)


def text_box(label: str, binding: Binding[str], **look: Any) -> None:
    st.text_input(label, binding.value, **look, **binding.arguments())


def checkbox(label: str, binding: Binding[bool]) -> None:
    st.checkbox(label, binding.value, **binding.arguments())


def toggle(label: str, binding: Binding[bool], **look: Any) -> None:
    st.toggle(label, binding.value, **look, **binding.arguments())


def plain(text: str) -> str:
    """Escape users' text for a label, in which Streamlit reads Markdown, maths and links."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"\u2060\\{mark[0]}", text)


def unseen(text: str) -> str:
    """Make users' text a hidden label. A screen reader would read `plain`'s backslashes aloud."""
    return text.replace("![", "!\u2060[")  # Streamlit would still fetch a picture


def numbered(title: str, count: int) -> list[str]:
    """Name so many things of one sort: the first plainly, and the others with a number."""
    return [title if j == 1 else f"{title} {j}" for j in range(1, count + 1)]
