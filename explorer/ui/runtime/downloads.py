"""Hand the browser a file."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

import streamlit as st

from explorer.ui.runtime.components import component


def save_button(label: str, key: str, name: str, text: Callable[[], str], **look: Any) -> None:
    """st.download_button would race a cell's edit, which the same click confirms."""
    if st.button(label, key=key, **look):
        file = {"id": uuid4().hex, "name": name, "text": text()}
        component("download")(key="unseen-download", data=file)
