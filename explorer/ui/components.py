"""Our own elements on the page: each is a script in assets/, and HTML is the simplest."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st
from htpy import Node, fragment
from streamlit.components.v2.types import ComponentRenderer

from explorer.figures.actions import Action
from explorer.ui.session import Session

ASSETS = Path(__file__).parent / "assets"


@cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def component(name: str) -> ComponentRenderer:
    return st.components.v2.component(name, js=asset(f"{name}.js"), isolate_styles=False)


def html(
    session: Session, key: str, content: Node, on_action: Callable[[Action], None] | None = None
) -> None:
    """Show HTML. Unlike st.html it keeps SVG, and reports a click on one of its buttons."""

    def clicked() -> None:
        if on_action and (action := st.session_state[key].get("action")):
            session.attempt(lambda: on_action(action))

    data = {"html": str(fragment[content]), "language": session.language}
    component("html")(key=key, data=data, on_action_change=clicked)
