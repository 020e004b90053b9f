"""The part of Save and export that saves the network as BIF."""

import streamlit as st

from explorer.errors import InputError
from explorer.locales import Message, _
from explorer.models.networks.bif.writer import bif_text, portability_note
from explorer.models.networks.reading import NetworkReading
from explorer.tables.table import abbreviated_list
from explorer.ui.network import source
from explorer.ui.runtime.components import notice
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session


def draw(session: Session) -> None:
    """Offer the file, or say why there is none."""
    try:
        reading = source.on_show(session).reading
    except InputError:  # which the export above has shown
        return
    st.subheader(_("Save the network"), anchor=False)
    try:
        text = file_text(reading)
    except InputError as error:
        notice(session, "bif-refused", error.message)
        return
    st.write(_("A BIF file holds the nodes and their tables, but not the observations."))
    if note := portability_note(reading.network.values):
        notice(session, "bif-names", note, tone="change")
    save_button(_("Save as BIF"), "save-bif", f"{_stem(session)}.bif", lambda: text)


def file_text(reading: NetworkReading) -> str:
    """Return the BIF, or raise InputError if it cannot hold the whole network."""
    if reading.unfinished:
        raise InputError(
            Message(
                "BIF needs every table, and these are not finished: {names}. "
                "Fill them in under Build.",
                names=abbreviated_list(reading.unfinished),
            )
        )
    return bif_text(reading.network.values, reading.network.tables)


def _stem(session: Session) -> str:
    """Name the file as My work names the network."""
    items = (item for item in session.lesson.work if item.kind == "network" and item.is_open)
    return next((item.name for item in items), "") or "network"
