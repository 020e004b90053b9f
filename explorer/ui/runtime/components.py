"""Custom Streamlit components: register them, and mount the general ones."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st
from htpy import Node
from streamlit.components.v2.types import ComponentRenderer

from explorer.figures import remarks
from explorer.figures.actions import Action
from explorer.figures.document import html_page
from explorer.figures.rendering import render
from explorer.locales import Message, _
from explorer.ui.runtime import assets
from explorer.ui.runtime.gesture_endpoint import Parts
from explorer.ui.session import Session

Mount = Callable[[str, str], None]  # takes a component's name and its key


def printable(session: Session, heading: str, content: Node) -> str:
    """Return a complete HTML document with the app's styles, for export."""
    return html_page(heading, content, assets.styles(), session.language)


def component(name: str) -> ComponentRenderer:
    """Register the component whose script is `name`.js, and return the function that mounts it."""
    return st.components.v2.component(name, js=assets.loader(f"{name}.js"), isolate_styles=False)


def markup(
    session: Session, content: Node, state: Mapping[str, Any] | None = None
) -> dict[str, object]:
    """Return the data for html.js.

    html.js forwards `state` to autosave.js, whose own component is updated less often.
    """
    return {"html": render(content), "language": session.language, "state": state}


def html(
    session: Session,
    key: str,
    content: Node,
    on_action: Callable[[Action], None] | None = None,
    state: Mapping[str, Any] | None = None,
) -> None:
    """Show HTML. Unlike st.html it keeps SVG, and reports a click on one of its buttons."""
    clicked = partial(_on_click, session, key, on_action)
    component("html")(key=key, data=markup(session, content, state), on_action_change=clicked)


def endpoint_mounter(
    session: Session, stamp: object, parts: Parts, on_action: Callable[[Action], None]
) -> Mount:
    """Return a function that mounts components which the gesture endpoint keeps up to date.

    `stamp` is the endpoint's. The function does nothing for a key that is not in `parts`.
    """

    def mount(name: str, key: str) -> None:
        if key in parts:
            data = {**parts[key], "key": key, "endpoint": stamp}
            clicked = partial(_on_click, session, key, on_action)
            component(name)(key=key, data=data, on_action_change=clicked, on_rerun_change=_no_op)

    return mount


def _on_click(session: Session, key: str, on_action: Callable[[Action], None] | None) -> None:
    clicked = st.session_state.get(key, {})  # missing if the user was leaving the page
    if on_action and (action := clicked.get("action")):
        session.try_change(partial(on_action, action))


def rerun_on_reconnecting() -> None:
    """Mount the hidden component that asks for a rerun when a lost connection is back."""
    component("reconnect")(key="unseen-reconnect", on_rerun_change=_no_op)


def _no_op() -> None:
    """Do nothing. Streamlit reruns for a component's event only if it has a callback."""


def notice(session: Session, key: str, message: Message, tone: str = "warning") -> None:
    """Show a translated message in a coloured box."""
    html(session, key, remarks.notice(_(message), tone=tone))


def typing_area(
    session: Session, key: str, label: str, text: str, most: int, change: Callable[[str], None]
) -> None:
    """Show a text area of at most `most` characters that calls `change` as the user types."""

    def typed() -> None:
        if reported := st.session_state[key].get("typed"):
            session.try_change(lambda: change(reported["text"][:most]), action=("typing", key))

    data = {"label": label, "text": text, "most": most, "key": key, "visit": session.endpoint.token}
    component("typing")(key=key, data=data, on_typed_change=typed)
