"""Make a Streamlit widget show a value of ours, and hand a change back."""

from collections.abc import Callable
from typing import Any, TypedDict, TypeVar

import streamlit as st

from explorer.ui.session import Session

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
