"""Typeset the formulas of captions with the KaTeX that Streamlit ships."""

from base64 import b64encode
from functools import cache
from pathlib import Path

import streamlit as st
from htpy import Element, script
from markupsafe import Markup

from explorer.ui.runtime.components import component

# MathML needs no fonts or styles. Without `trust`, KaTeX makes no link and fetches no picture.
_TYPESET = """// KaTeX, by Khan Academy and other contributors, under the MIT licence.
import katex from "data:text/javascript;base64,%s";
for (const formula of document.querySelectorAll("tex-formula")) {
  const displayMode = formula.hasAttribute("displayed");
  const options = { output: "mathml", trust: false, throwOnError: false, displayMode };
  katex.render(formula.textContent, formula, options);
}"""


def mount(place: str) -> None:
    """Mount the script that typesets every <tex-formula>. `place` is unique on the page."""
    component("katex")(key=f"unseen-katex-{place}", data={"module": _module().name})


def embedded() -> Element:
    """Return a script that typesets a saved page's formulas, with no network."""
    return script(type="module")[Markup(_TYPESET % b64encode(_module().read_bytes()).decode())]


@cache
def _module() -> Path:
    """Find KaTeX among Streamlit's scripts, whose names change with each release."""
    return next(Path(st.__file__).parent.glob("static/static/js/katex.*.js"))
