"""Take away the working of given probabilities."""

from collections.abc import Mapping
from functools import partial

import streamlit as st
from htpy import Node, h2, p

from explorer.figures.working import WorkingView, working
from explorer.locales import _
from explorer.models.core.classifier import Classifier
from explorer.models.given.typed import TypedModel
from explorer.ui.naive_bayes.figures import exports
from explorer.ui.naive_bayes.figures.frequencies import frequency_tables
from explorer.ui.naive_bayes.figures.given_answer import frequencies, working_view
from explorer.ui.naive_bayes.figures.given_script import given_script
from explorer.ui.runtime.components import printable
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session


def take_away(
    session: Session, typed: TypedModel, model: Classifier, query: Mapping[str, str]
) -> None:
    section = st.expander(_("Take the working away"), key="exports", on_change="rerun")
    if not section.open:
        return
    view = working_view(typed, model, query)
    files = {
        "HTML": ("html", partial(printed, session, model, view)),
        "LaTeX": ("tex", partial(exports.latex, view.answer, view.losses)),
        "Markdown": ("md", partial(exports.markdown, view.answer, view.losses)),
        "Python": ("py", partial(given_script, model, query, view.losses)),
    }
    with section, st.container(horizontal=True):
        for label, (suffix, text) in files.items():
            save_button(label, f"export-{suffix}", f"probabilities-working.{suffix}", text)


def printed(session: Session, model: Classifier, view: WorkingView) -> str:
    content: list[Node] = [
        p(".facts")[", ".join(view.described.facts)],
        working(view),
        h2[_("Probabilities")],
        frequency_tables(model, view, dict.fromkeys(model.features, 1)),
        frequencies(view.answer),
    ]
    return printable(session, _("Naive Bayes"), content)
