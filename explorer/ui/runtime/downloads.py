"""Hand the browser a file."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from explorer.ui.runtime.components import component
from explorer.ui.runtime.download_stream import Text, offer


def save_button(label: str, key: str, name: str, text: Callable[[], Text], **look: Any) -> None:
    """Show a button that saves a file.

    st.download_button would race a cell's edit, which the same click confirms.
    """
    if st.button(label, key=key, **look):
        download(name, text())


def download(name: str, text: Text) -> None:
    """Have the browser save a file now."""
    component("download")(key="unseen-download", data={"name": name, "path": offer(text)})
