"""Forms: HTML with editable cells, whose edits are each applied once and in order."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import streamlit as st
from htpy import Node

from explorer.figures.actions import Action
from explorer.locales import Message
from explorer.models.given.blocks import LONGEST_CELL
from explorer.ui.runtime import components
from explorer.ui.runtime.components import markup
from explorer.ui.session import Session


@dataclass
class _Confirmed:
    numbers: dict[str, int] = field(default_factory=dict)  # each form's last applied edit


def form(session: Session, key: str, content: Node, on_action: Callable[[Action], None]) -> None:
    """Show a form, and call `on_action` for each click or edit.

    A button sends its action, and a cell sends its action followed by its text. A block that is
    pasted into a table's cell arrives as ["paste", block, *the cell's action].
    """
    confirmed = session.view(_Confirmed).numbers.get(key, 0)
    data = {"confirmed": confirmed, "key": key, "visit": session.endpoint.token}
    on_edits = partial(_apply_edits, session, key, on_action)
    components.component("form")(
        key=key, data=markup(session, content) | data, on_edits_change=on_edits
    )


def _apply_edits(session: Session, key: str, on_action: Callable[[Action], None]) -> None:
    """Apply the edits that are new. The browser resends each one until it is confirmed."""
    confirmed = session.view(_Confirmed).numbers
    for edit in st.session_state[key].get("edits") or ():
        if edit["number"] <= confirmed.get(key, 0):
            continue
        confirmed[key] = edit["number"]
        action = edit["action"]
        if (name := edit.get("deletes")) is not None:
            deleted = Message("Deleted “{name}”.", name=name[:LONGEST_CELL])
            session.try_change(partial(session.delete, deleted, partial(on_action, action)))
        elif (text := edit.get("text")) is None:
            session.try_change(partial(on_action, action))
        else:
            typed = partial(on_action, [*action, text[:LONGEST_CELL].strip()])
            session.try_change(typed, action=(key, edit["stroke"]))
