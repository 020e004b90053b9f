"""Typeset the formulas of captions with the KaTeX that Streamlit ships."""

from functools import cache
from pathlib import Path

import streamlit as st

from explorer.ui.runtime.components import component


def mount(place: str) -> None:
    """Mount the script that typesets every <tex-formula>. `place` is unique on the page."""
    component("katex")(key=f"unseen-katex-{place}", data={"module": _module()})


@cache
def _module() -> str:
    """Find KaTeX among Streamlit's scripts, whose names change with each release."""
    return next(Path(st.__file__).parent.glob("static/static/js/katex.*.js")).name
