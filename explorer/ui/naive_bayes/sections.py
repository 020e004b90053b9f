"""The sections under the table or the cards, of which one or none is open."""

from collections.abc import Callable, Mapping

import streamlit as st
from htpy import p

from explorer.figures.contributions import waterfall
from explorer.lesson.first_page import Section
from explorer.locales import _
from explorer.models.core.classifier import Classifier
from explorer.ui.controls import layout
from explorer.ui.runtime.components import html
from explorer.ui.session import Session

PRESENTED = ("contributions", "density", "losses", "errors", "equation")


def show(
    session: Session,
    sections: Mapping[Section, Callable[[], None]],
    opened: Section | None,
    choose: Callable[[Section | None], None],
) -> None:
    """Offer the sections, and draw the open one. A projector shows only a part of the problem."""
    opened = opened if opened in sections else None
    lesson = session.lesson
    if lesson.presenting:
        is_hidden = opened != "losses" and session.steps_shown is not None
        if opened in PRESENTED and not is_hidden:
            with st.container(key="section-presented"):
                sections[opened]()
        return
    names: dict[Section | None, str] = {
        key: name for key, (name, _title) in _names().items() if key in sections
    }
    layout.section_picker(session, names, opened, choose, can_close=True)
    if opened:
        with st.container(border=True, key=f"section-{opened}"):
            st.markdown(f"**{_names()[opened][1]}**")
            sections[opened]()
            if opened == "losses" and "errors" in sections:
                st.caption(_("For the expected loss over every input, open Error rate."))


def contributions(session: Session, model: Classifier, query: Mapping[str, str]) -> None:
    no_answer = p(".note")[_("There is no answer to explain.")]
    html(session, "contributions", waterfall(model, model.explain(query), query) or no_answer)


def _names() -> dict[Section, tuple[str, str]]:
    """Name each section briefly for the row, and in full for its heading."""
    return {
        "contributions": (_("Why"), _("From the prior to the posterior")),
        "density": (_("Density"), _("The Gaussian density, step by step")),
        "losses": (_("Losses"), _("Decide with losses")),
        "errors": (_("Error rate"), _("The error rate, and the value of a test")),
        "equation": (_("Equation"), _("The equation")),
        "check": (_("Check my answer"), _("Why does my answer differ?")),
        "corrections": (_("Errata"), _("Where this differs from the lesson")),
    }
