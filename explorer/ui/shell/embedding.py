"""Show one view in another site's iframe, with no menu and no access to the viewer's saved work."""

from dataclasses import dataclass, replace

import streamlit as st
from htpy import iframe

from explorer.locales import _
from explorer.ui.runtime.components import component
from explorer.ui.session import Session
from explorer.ui.shell import fitting
from explorer.ui.shell.autosave import Autosave

# Not Streamlit's embed=true, with which people already put the whole app in a frame.
PARAMETER = "alone"
WIDTH, HEIGHT = 800, 600


@dataclass
class _Embedding:
    is_alone: bool = False  # kept here, since Streamlit clears the address as it changes the page


def arrive(session: Session) -> None:
    """Switch the session to an embedded view if its URL asks for one."""
    if st.query_params.get(PARAMETER) == "1":
        session.view(_Embedding).is_alone = True
        session.view(Autosave).awaited = False  # do not wait for the browser's saved work
        session.lesson = replace(session.lesson, presenting=False, revealed=None)


def is_alone(session: Session) -> bool:
    return session.view(_Embedding).is_alone


def frame(session: Session) -> None:
    """Mount an embedded view's styles and scripts, in place of the top bar and autosave."""
    fitting.styles("embedding.css")
    fitting.fit(session)
    data = {"visit": session.endpoint.token, "language": session.language}
    component("embedding")(key="unseen-embedding", data=data)


def code(address: str) -> str:
    """Return the iframe tag that embeds `address`, which must already have a query string."""
    source = f"{address}&{PARAMETER}=1"
    size = {"width": WIDTH, "height": HEIGHT}
    return str(iframe(size, src=source, title=_("Bayes Explorer"), style="border:0;max-width:100%"))
