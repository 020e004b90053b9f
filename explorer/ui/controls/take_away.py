"""Save a page's working as HTML, LaTeX or Markdown."""

from collections.abc import Callable

import streamlit as st
from htpy import Node

from explorer.figures.sections import Section, as_latex, as_markdown
from explorer.locales import _
from explorer.ui.runtime.components import printable
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session

Written = Callable[[], tuple[Node, list[Section]]]  # the working as HTML, and as lines


def files(
    session: Session, heading: str, written: Written
) -> dict[str, tuple[str, Callable[[], str]]]:
    """Return each format's suffix, and the function that writes it."""
    return {
        "HTML": ("html", lambda: printable(session, heading, written()[0])),
        "LaTeX": ("tex", lambda: as_latex(written()[1])),
        "Markdown": ("md", lambda: as_markdown(written()[1])),
    }


def take_away(session: Session, stem: str, heading: str, written: Written) -> None:
    with st.expander(_("Take the working away")), st.container(horizontal=True, gap="xsmall"):
        for label, (suffix, text) in files(session, heading, written).items():
            save_button(label, f"export-{suffix}", f"{stem}-working.{suffix}", text)
