"""Bind a Streamlit widget to a value of the lesson, so that only the user can change that value.

A browser resends every widget's value with each rerun, and does not say who set it. Two rules make
sure that a value which differs from the last one came from the user:

1. A widget's default is the lesson's value, so one that mounts late, or again, has nothing else to
   report.
2. The server never sets a widget. When anything but the widget changes its value or options, a new
   widget with a new key replaces it, so a stale value that is still in transit is ignored.

`controls/widgets.py` draws every bound widget, and follows the first rule.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from secrets import token_hex
from typing import Any, Generic, TypedDict, TypeVar

import streamlit as st

from explorer.ui.session import PageView, Session

T = TypeVar("T")


class Arguments(TypedDict):
    """The keyword arguments that connect a Streamlit widget to its binding."""

    key: str
    on_change: Callable[[], None]


@dataclass
class _Widget:
    key: str
    value: object  # as the browser shows it
    options: object


@dataclass(eq=False)
class _Widgets(PageView):
    """The bound widgets of the current page."""

    by_name: dict[str, _Widget] = field(default_factory=dict)


@dataclass(frozen=True)
class Binding(Generic[T]):
    """A value to show in a widget, and the function to call when the user changes it."""

    session: Session
    name: str
    value: T
    change: Callable[[T], None]

    def arguments(self, options: object = None, can_be_empty: bool = False) -> Arguments:
        """Return the widget's key and callback. `options` are its labels, or its range."""
        widgets = self.session.view(_Widgets).by_name
        widget = widgets.get(self.name)
        if widget and self._was_changed(widget, can_be_empty):
            self._apply(widget)  # a newer rerun interrupted its callback
            st.rerun()
        if not widget or (widget.value, widget.options) != (self.value, options):
            widget = _Widget(f"{self.name}-{token_hex(4)}", self.value, options)
            widgets[self.name] = widget
        return {"key": widget.key, "on_change": partial(self._on_change, widget, can_be_empty)}

    def _on_change(self, widget: _Widget, can_be_empty: bool) -> None:
        if self._was_changed(widget, can_be_empty):
            self._apply(widget)

    def _was_changed(self, widget: _Widget, can_be_empty: bool) -> bool:
        """Return whether the browser reports a value that the user has newly chosen."""
        if widget is not self.session.view(_Widgets).by_name.get(self.name):
            return False  # it was drawn for another page, or another lesson
        reported = st.session_state.get(widget.key, widget.value)
        return reported != widget.value and (reported is not None or can_be_empty)

    def _apply(self, widget: _Widget) -> None:
        picked: Any = st.session_state[widget.key]
        widget.value = picked
        self.session.try_change(partial(self.change, picked))


def bind(session: Session, name: str, value: T, change: Callable[[T], None]) -> Binding[T]:
    """Bind the widget called `name` to show `value`, and to pass the user's choice to `change`."""
    return Binding(session, name, value, change)


def widgets_drawn(session: Session) -> object:
    """Return a token that changes when the page's widgets are discarded, as on a page switch."""
    return session.view(_Widgets)
