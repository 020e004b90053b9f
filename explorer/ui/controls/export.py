"""The buttons that save a page's working as HTML, LaTeX or Markdown."""

from collections.abc import Callable

import streamlit as st

from explorer.errors import InputError
from explorer.figures.document import Document
from explorer.figures.latex import as_latex
from explorer.figures.markdown import as_markdown
from explorer.ui.runtime.components import notice, printable
from explorer.ui.runtime.downloads import download
from explorer.ui.session import Session

FORMATS = {"html": "HTML", "tex": "LaTeX", "md": "Markdown"}  # by suffix


def export_buttons(session: Session, document: Callable[[], Document]) -> None:
    """Draw a button for each format. The document is built only when one is pressed."""
    with st.container(horizontal=True, gap="xsmall"):
        pressed = [key for key, name in FORMATS.items() if st.button(name, key=f"export-{key}")]
    for suffix in pressed:
        try:
            built = document()
        except InputError as error:
            notice(session, "nothing-to-export", error.message)
        else:
            download(f"{built.stem}-working.{suffix}", rendered(session, built, suffix))


def rendered(session: Session, document: Document, suffix: str) -> str:
    """Write a document in the format that has this suffix."""
    if suffix == "html":
        return printable(session, document.title, document.content)
    return as_latex(document) if suffix == "tex" else as_markdown(document)
