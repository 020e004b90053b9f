"""Switch to the page that the session asks for, without a stale rerun switching back.

Every rerun request names a page. One that was sent before the browser learnt of a switch still
names the old page, and looks like a click on the menu. So requests for the old page are redirected
until the browser confirms the switch. Its messages arrive in order, so no stale one can follow.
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
    left: set[str] = field(default_factory=set)  # old routes, until the browser confirms
    number: int = 0  # of the latest switch, which the browser echoes


def follow(session: Session, asked: str, pages: Mapping[str, st.Page]) -> None:
    """Open the route that the browser asked for, or redirect to the session's destination."""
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
    """Mount the component through which the browser confirms a switch.

    It is not a fragment, since a key press sent with the confirmation would then rerun only that.
    """
    switch = session.view(_Switch)
    data = {"number": switch.number if switch.left else None}
    component("switching")(key=KEY, data=data, on_seen_change=partial(_on_confirmation, session))


def _on_confirmation(session: Session) -> None:
    switch = session.view(_Switch)
    if st.session_state.get(KEY, {}).get("seen") == switch.number:
        switch.left = set()
