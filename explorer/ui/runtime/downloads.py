"""Start a download in the browser, at once or from a button."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from explorer.ui.runtime.components import component
from explorer.ui.runtime.download_stream import Text, offer


def save_button(label: str, key: str, name: str, text: Callable[[], Text], **look: Any) -> None:
    """Show a button that downloads the result of `text` as the file `name`.

    st.download_button would miss a cell's edit that the same click confirms.
    """
    if st.button(label, key=key, **look):
        download(name, text())


def download(name: str, text: Text) -> None:
    """Make the browser download a file now."""
    component("download")(key="unseen-download", data={"name": name, "path": offer(text)})
