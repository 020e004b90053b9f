"""Go to the page that the session wants, and stay there.

Every rerun from the browser names a page. One that set out before the browser heard of a switch
still names the old page, just as a click on the menu would. So a page that we have left is refused
until the browser confirms the switch. Its messages come in order, so no older one can follow.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from explorer.ui.runtime.components import component
from explorer.ui.session import Session

KEY = "unseen-switching"


@dataclass
class _Switch:
    left: set[str] = field(default_factory=set)  # routes, until the browser has confirmed
    number: int = 0


def follow(session: Session, asked: str, pages: Mapping[str, st.Page]) -> None:
    """Arrive at the route that the browser asked for, or else start again on the right one."""
    switch = session.view(_Switch)
    if session.destination is None and asked in switch.left:
        session.destination = session.route
    if session.destination is not None:
        switch.left = (switch.left | {asked, session.route}) - {session.destination}
        switch.number += 1
        if session.destination != asked:
            st.switch_page(pages[session.destination])
    session.arrive(asked)
    session.destination = None  # only now, since a rerun from the browser can cancel the switch


def ask_to_confirm(session: Session) -> None:
    """Not a fragment: a key press that went out with the answer would then redraw only this."""
    switch = session.view(_Switch)
    data = {"number": switch.number if switch.left else None}
    component("switching")(key=KEY, data=data, on_seen_change=partial(_hear, session))


def _hear(session: Session) -> None:
    switch = session.view(_Switch)
    if st.session_state.get(KEY, {}).get("seen") == switch.number:
        switch.left = set()
