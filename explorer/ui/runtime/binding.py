"""Make a Streamlit widget show a value of ours, and hand a change back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypedDict, TypeVar

import streamlit as st

from explorer.ui.session import PageView, Session

T = TypeVar("T")
_visits = count()


class Binding(TypedDict):
    key: str
    on_change: Callable[[], Any]


@dataclass
class _Widgets(PageView):
    """A browser resends every widget's value with each rerun, before it has seen our new ones.

    So when a whole lesson is put back the widgets get new keys, and those old values are ignored.
    """

    visit: int = field(default_factory=_visits.__next__)
    shown: dict[str, object] = field(default_factory=dict)  # by key
    delivered: set[str] = field(default_factory=set)  # keys drawn by a run that reached its end


def widgets_drawn(session: Session) -> int:
    """Return a number that changes when the widgets on the page no longer count."""
    return session.view(_Widgets).visit


def run_finished(session: Session) -> None:
    """Note that the browser has been sent every widget's first value."""
    widgets = session.view(_Widgets)
    widgets.delivered.update(widgets.shown)


def bind(
    session: Session, name: str, value: T, change: Callable[[T], None], optional: bool = False
) -> Binding:
    """Return arguments that make a widget show `value`, and call `change` with what is picked.

    Only an `optional` widget can be cleared. From any other, None means that it lost its value.
    """
    # A widget holds its options as they are displayed, so each language has its own. So has each
    # visit to a page, where Streamlit would restart the widget from its default under the old key.
    key = f"{name}-{session.language}-{widgets_drawn(session)}"

    def changed() -> bool:
        # Streamlit also calls back with an unchanged value, for a widget that it has just rebuilt.
        # One from an earlier visit is no longer known, and says nothing of the lesson as it is now.
        shown = session.view(_Widgets).shown
        if key not in st.session_state or key not in shown:
            return False
        picked = st.session_state[key]
        if picked == shown[key] or (picked is None and not optional):
            return False
        shown[key] = picked
        session.attempt(lambda: change(picked))
        return True

    if changed():  # a newer rerun cut the callback short
        st.rerun()
    # Streamlit sends a value once. If that run is cut short, the widget starts from its default.
    is_new = key not in session.view(_Widgets).delivered or key not in st.session_state
    # Writing the value that it already has would undo a key press that is still on its way.
    if is_new or st.session_state[key] != value:
        st.session_state[key] = value
    session.view(_Widgets).shown[key] = value
    return {"key": key, "on_change": changed}
