"""Take the working away."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st
from htpy import Node, h2, p

from explorer.errors import InputError
from explorer.figures import listings, numbers, remarks
from explorer.figures.cards import details, frequency_tables
from explorer.figures.document import printed_plane
from explorer.figures.equation import describe_equation, equation
from explorer.figures.listings import listing, row_range
from explorer.figures.working import WorkingView, working
from explorer.lesson.first_page import FirstPageSettings
from explorer.lesson.plane import models_on, plane_of
from explorer.locales import _
from explorer.models.classifiers.choice import MODELS, PAIRED
from explorer.models.core.answer import Term
from explorer.tables.table import abbreviated_list
from explorer.ui.controls.equation import Labels, among, asking
from explorer.ui.controls.query import answerable
from explorer.ui.controls.widgets import checkbox
from explorer.ui.naive_bayes.figures import exports
from explorer.ui.naive_bayes.figures.script import deciding, script
from explorer.ui.naive_bayes.models import tables_title
from explorer.ui.runtime.components import printable
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session

PRINTED_ROWS = 500


def take_away(session: Session) -> None:
    data, model = session.lesson.data, session.chosen_model()
    if has_equation(session):
        pair = session.lesson.first_page.pair
        binding = asking(session, "with-equation", model, pair, partial(_compare, session))
        checkbox(_("Add the equation"), binding)
    plane = st.checkbox(_("In the HTML, add the picture from Boundaries"))
    files = {
        "HTML": ("html", partial(printed_working, session, plane)),
        "LaTeX": ("tex", partial(written_working, session, exports.latex)),
        "Markdown": ("md", partial(written_working, session, exports.markdown)),
        "Python": ("py", partial(program, session)),
    }
    with st.container(horizontal=True, gap="xsmall"):
        for label, (suffix, text) in files.items():
            save_button(label, f"export-{suffix}", f"{data.source.stem}-working.{suffix}", text)


def has_equation(session: Session) -> bool:
    """TAN's has a term for each pair of values, and AODE adds products, so neither is written."""
    is_written = session.lesson.options.model not in PAIRED
    return is_written and len(session.chosen_model().classes) > 1


def _title(session: Session) -> str:
    return _(MODELS[session.lesson.options.model])


def _compare(session: Session, pair: Labels | None) -> None:
    session.change(FirstPageSettings, pair=pair)


def _pair(session: Session) -> Labels | None:
    """Return the classes whose equation was asked for, and so goes into every file."""
    pair, classes = session.lesson.first_page.pair, session.chosen_model().classes
    return among(pair, classes) if pair and has_equation(session) else None


def written_working(session: Session, write: Callable[..., str]) -> str:
    model, pair = session.chosen_model(), _pair(session)
    asked = answerable(session, model)[0]
    more = [exports.equation_section(describe_equation(model, *pair, asked))] if pair else []
    return write(
        model.explain(asked), session.lesson.losses_for(model.classes), more, _title(session)
    )


def program(session: Session) -> str:
    lesson, model = session.lesson, session.chosen_model()
    fitting = script(model, lesson.data.table, answerable(session, model)[0], lesson.options)
    return fitting + deciding(model, lesson.losses_for(model.classes), _pair(session))


def printed_working(session: Session, plane: bool) -> str:
    data, model = session.lesson.data, session.chosen_model()
    pair, asked = _pair(session), answerable(session, model)[0]
    answer = model.explain(asked)
    view = WorkingView(
        answer,
        numbers.symbols(data.features),
        model.features,
        range(len(model.classes)),
        losses=session.lesson.losses_for(model.classes),
        written=list(answer.summands)[: exports.WRITTEN_PARENTS],
    )
    rows = np.arange(min(len(data.table), PRINTED_ROWS))
    content: list[Node] = [
        p(".facts")[", ".join(view.described.facts)],
        details(model, view, session.lesson.query),
        working(view),
        remarks.notice(view.described.verdict) if answer.undefined else None,
        remarks.notes(answer.notes),
        [h2[_("The equation")], equation(model, *pair, asked)] if pair else None,
        h2[tables_title(model)],
        frequency_tables(model, view, dict.fromkeys(model.features, 10)),
        [_parts(term, view) for term in answer.terms if term.parts],
        plane and _plane(session),
        h2[row_range(0, len(rows), len(data.table))],
        listing(data.table, rows, longest=None),
    ]
    return printable(session, _title(session), content)


def _parts(term: Term, view: WorkingView) -> Node:
    """Tabulate the counts behind a text's words. On the page one searches for them."""
    rows = [
        listings.row(part.given[name], *map(numbers.fraction_with_sums, part.ratios or ()))
        for part in term.parts
        for name in part.given
    ]
    return listings.card(f"p({abbreviated_list(term.given, 3)} | y)", view.labels, rows)


def _plane(session: Session) -> Node:
    lesson = session.lesson
    try:
        models = models_on(lesson, plane_of(lesson, session.model), session.remember)
    except InputError as error:
        return remarks.notice(_(error.message))
    return printed_plane(models, lesson.boundaries)
