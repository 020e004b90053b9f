"""Take the working away."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import streamlit as st
from htpy import Node, h2, p

from explorer.errors import InputError
from explorer.figures import comparison, exports, remarks
from explorer.figures.document import plane_as_svg
from explorer.figures.frequencies import frequency_tables
from explorer.figures.listings import listing
from explorer.figures.plane import legend, plane_figure
from explorer.figures.working import Working, working
from explorer.locales import _
from explorer.models.insight import most_telling
from explorer.models.naive_bayes import NaiveBayes
from explorer.models.plane import Plane
from explorer.models.regions import Grid
from explorer.ui.components import printable, save_button
from explorer.ui.naive_bayes.words import worked
from explorer.ui.session import Session

PRINTED_ROWS = 500


def take_away(session: Session, model: NaiveBayes, query: Mapping[str, str]) -> None:
    section = st.expander(_("Take the working away"), key="exports", on_change="rerun")
    if not section.open:
        return
    data, answer = session.lesson.data, model.explain(query)
    with section:
        plane = st.checkbox(_("In the HTML, add the picture from Boundaries"))
        files = {
            "HTML": ("html", partial(_page, session, model, query, plane)),
            "LaTeX": ("tex", partial(exports.latex, answer)),
            "Markdown": ("md", partial(exports.markdown, answer)),
            "Python": (
                "py",
                partial(exports.script, model, data.table, query, session.lesson.options),
            ),
        }
        with st.container(horizontal=True):
            for label, (suffix, text) in files.items():
                save_button(label, f"export-{suffix}", f"{data.source.stem}-working.{suffix}", text)


def _page(session: Session, model: NaiveBayes, query: Mapping[str, str], plane: bool) -> str:
    data, answer = session.lesson.data, model.explain(query)
    view = Working(answer, data.features, model.features, range(len(model.classes)))
    rows = data.table.take(np.arange(min(len(data.table), PRINTED_ROWS)))
    asked = [f"{name} = {value}" for term in answer.terms for name, value in term.given.items()]
    content: list[Node] = [
        p(".facts")[", ".join([*asked, f"α = {float(model.alpha):g}"])],
        worked(session, model, answer, view.classes),
        working(view),
        remarks.notes(answer.notes),
        h2[_("Frequency tables")],
        frequency_tables(model, view, dict.fromkeys(model.features, 10)),
        plane and _plane(session),
        h2[
            _(
                "Rows {first:,}–{last:,} of {count:,}",
                first=1,
                last=len(rows),
                count=len(data.table),
            )
        ],
        listing(rows, [str(i + 1) for i in range(len(rows))], list(rows.columns), longest=None),
    ]
    return printable(session, _("Naive Bayes"), content)


def _plane(session: Session) -> Node:
    lesson, lab = session.lesson, session.lesson.lab
    numbers = [name for name, kind in lesson.data.kinds.items() if kind == "number"]
    axes = [
        name
        for name in dict.fromkeys([*lab.axes, *most_telling(session.model())])
        if name in numbers
    ]
    try:
        own = lab.own_data and len(axes) > 1
        plane = Plane.of(lesson.data, (axes[0], axes[1])) if own else Plane.generated(lesson.scene)
        fitted = [plane.fit(key, lesson.options.variance) for key in lab.models]
    except InputError as error:
        return remarks.notice(_(error.message))
    figure = plane_figure(plane, fitted, fitted, lab, Grid(lab.window or plane.window))
    title = _("Boundaries") + ": " + ", ".join(plane.axes)
    return [h2[title], legend(plane), plane_as_svg(figure, title), comparison.errors(fitted)]
