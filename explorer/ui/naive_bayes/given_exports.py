"""Take away the working of given probabilities."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st
from htpy import Node, h2, p

from explorer.figures.cards import frequency_tables
from explorer.figures.equation import describe_equation, equation
from explorer.figures.working import WorkingView, working
from explorer.lesson.given import GivenSettings
from explorer.locales import _
from explorer.models.core.classifier import Classifier
from explorer.models.given.typed import TypedModel
from explorer.ui.controls.equation import Labels, among, asking
from explorer.ui.controls.widgets import checkbox
from explorer.ui.naive_bayes.figures import exports
from explorer.ui.naive_bayes.figures.given_answer import frequencies, working_view
from explorer.ui.naive_bayes.figures.given_script import given_script
from explorer.ui.runtime.components import printable
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session


def take_away(
    session: Session, typed: TypedModel, model: Classifier, query: Mapping[str, str]
) -> None:
    def compare(pair: Labels | None) -> None:
        session.change(GivenSettings, pair=pair)

    binding = asking(session, "given-with-equation", model, session.lesson.given.pair, compare)
    checkbox(_("Add the equation"), binding)
    with st.container(horizontal=True, gap="xsmall"):
        for label, (suffix, text) in files(session, typed, model, query).items():
            save_button(label, f"export-{suffix}", f"probabilities-working.{suffix}", text)


def files(
    session: Session, typed: TypedModel, model: Classifier, query: Mapping[str, str]
) -> dict[str, tuple[str, Callable[[], str]]]:
    """Return each format's suffix, and the function that writes it."""
    view, chosen = working_view(typed, model, query), session.lesson.given.pair
    pair = among(chosen, model.classes) if chosen else None

    def written(write: Callable[..., str]) -> str:
        more = [exports.equation_section(describe_equation(model, *pair, query))] if pair else []
        return write(view.answer, view.losses, more)

    return {
        "HTML": ("html", partial(_printed, session, model, view, pair)),
        "LaTeX": ("tex", partial(written, exports.latex)),
        "Markdown": ("md", partial(written, exports.markdown)),
        "Python": ("py", partial(given_script, model, query, view.losses, pair)),
    }


def _printed(session: Session, model: Classifier, view: WorkingView, pair: Labels | None) -> str:
    content: list[Node] = [
        p(".facts")[", ".join(view.described.facts)],
        working(view),
        [h2[_("The equation")], equation(model, *pair, view.answer.given)] if pair else None,
        h2[_("Probabilities")],
        frequency_tables(model, view, dict.fromkeys(model.features, 1)),
        frequencies(view.answer),
    ]
    return printable(session, _("Naive Bayes"), content)
