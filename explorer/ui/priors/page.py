"""Priors: a counted probability's distribution on the left, and the answer's on the right."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import streamlit as st
from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.actions import Action, act
from explorer.figures.working import products
from explorer.lesson import Lesson
from explorer.lesson.priors import PriorSettings
from explorer.locales import _
from explorer.models.classifiers.insight import folded, vetoes
from explorer.ui.controls import layout, query, smoothing
from explorer.ui.controls.first_answer import comparison
from explorer.ui.controls.sources import problem, target_picker
from explorer.ui.controls.widgets import search_menu, seed, slider, toggle
from explorer.ui.priors import figures
from explorer.ui.priors.shown import Shown, alpha_of
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.session import PageView, Session
from explorer.ui.shell.fitting import room_for
from explorer.ui.shell.presenting import revealed

Section = Literal["values", "sampling"]


@dataclass
class Sampling(PageView):
    """Whether the section on sampling is open. The other is open while a column is chosen."""

    is_open: bool = False


def show(session: Session) -> None:
    with st.sidebar:
        target_picker(session)
    problem(session)
    heading = layout.heading(session)
    try:
        shown = Shown.of(session)
    except InputError as error:
        notice(session, "unfitted", error.message, tone="change")
        return
    with heading:
        _alpha_slider(session)
    step = revealed(session, 2)  # the factors with their curves, and then the answer
    compared = comparison(session, shown.answer, _differences(shown), _("It is the same here."))
    html(session, "comparison", compared if step is None else room_for(compared))
    left, right = st.columns(2, gap="medium")
    with left:
        query.pickers(session, query.questions(session, shown.model, shown.columns))
        query.offer_more(session, shown.model)
        _curves(session, shown, is_hidden=step == 0)
        _amount_of_data(session, shown)
    with right:
        html(session, "spread", [shown.problems, _spread(shown, step)])
    _sections(session, shown, step)


def _alpha_slider(session: Session) -> None:
    """Draw this page's α, and offer the first page's if that is another and can serve."""
    alpha, first = alpha_of(session.lesson), float(session.lesson.options.alpha)

    def smooth(new: float) -> None:
        # The first page's own α is followed from then on.
        session.change(PriorSettings, alpha=None if new and new == first else new)

    follow = act(".link", "follow")[_("Use the first page's α = {alpha}", alpha=f"{first:g}")]
    offer = first not in (0, alpha) and p(".first-alpha")[follow]
    html(session, "first-alpha", offer, partial(_act, session))
    smoothing.slider(alpha, bind(session, "alpha-belief", alpha, smooth))


def _differences(shown: Shown) -> list[str]:
    """List how this page's model departs from the first page's Naive Bayes."""
    alpha, first = alpha_of(shown.lesson), float(shown.lesson.options.alpha)
    smoothed = _(
        "smoothing is α = {alpha} in place of {first}", alpha=f"{alpha:g}", first=f"{first:g}"
    )
    fewer = _("{rows:,} of the {every:,} rows are used", rows=shown.rows, every=shown.every_row)
    applies = {
        smoothed: alpha != first,
        fewer: shown.rows < shown.every_row,
        _("each row counts ten times"): shown.lesson.priors.tenfold,
    }
    return [clause for clause in applies if applies[clause]]


def _curves(session: Session, shown: Shown, is_hidden: bool) -> None:
    if factor := shown.factor:
        curves = shown.query_curves(factor)
        html(session, "curves", room_for(curves) if is_hidden else curves)
    else:
        html(session, "curves", _obstacle(shown), partial(_act, session))


def _obstacle(shown: Shown) -> Node:
    """Say why there are no curves, beside the button that brings them."""
    smooth = act(".fix", "follow")[_("Apply smoothing")]
    example = act(".fix", "example")[_("Open an example with categories")]
    if not shown.answer.best and vetoes(shown.answer):
        said, fix = _("There is no answer: every product is zero, and 0 ÷ 0 is undefined."), smooth
    elif shown.uncertain:
        said = _("At α = 0 there is no proper prior, so the counts have no distribution to draw.")
        fix = smooth
    elif shown.lesson.data.columns_of("number"):
        said = _("This page needs categories. Numbers can be discretised, on every page at once.")
        fix = act(".fix", "bins")[_("Discretise the numbers into bins")]
    elif shown.model.counted:
        said = _("No counted column has two values, so nothing is uncertain. Add a value.")
        fix = example
    else:
        said, fix = _("This page needs categories, and cannot use text."), example
    return remarks.notice(said, fix, tone="change")


def _act(session: Session, action: Action) -> None:
    data = session.lesson.data
    match action:
        case ["follow"]:
            session.change(PriorSettings, alpha=None)
        case ["bins"]:
            session.change(Lesson, data=data.with_roles(data.columns_of("number"), "bins"))
        case ["example"]:
            session.set(session.lesson.with_sample("play_tennis"))


def _amount_of_data(session: Session, shown: Shown) -> None:
    def use(rows: int) -> None:
        # The end of the slider means all rows, those added later too.
        session.change(PriorSettings, rows=None if rows == shown.every_row else rows)

    def multiply(is_on: bool) -> None:
        session.change(PriorSettings, tenfold=is_on)

    slider(_("Rows used"), 0, shown.every_row, bind(session, "rows-belief", shown.rows, use))
    binding = bind(session, "tenfold-belief", session.lesson.priors.tenfold, multiply)
    toggle(_("Pretend to have ten times the data"), binding)


def _spread(shown: Shown, step: int | None) -> Node:
    answer = shown.answer
    whole = [
        products(shown.working),
        shown.draws is not None and figures.answers(shown.draws, answer),
        remarks.notes([*shown.held(), *answer.notes]),
    ]
    if step is None:
        return whole
    factors = len(folded(answer, shown.columns)[0]) if step else 0
    return [products(replace(shown.working, revealed=factors)), room_for(whole)]


def _sections(session: Session, shown: Shown, step: int | None) -> None:
    factor, sampling = shown.factor, session.view(Sampling)
    titles: dict[Section | None, str] = {"values": _("Every value of a column")} if factor else {}
    titles["sampling"] = _("How the histogram is sampled")
    opened: Section | None = "sampling" if sampling.is_open else None
    if factor and session.lesson.priors.column:
        opened = "values"

    def choose(section: Section | None) -> None:
        sampling.is_open = section == "sampling"
        column = factor.name if factor and section == "values" else None
        session.change(PriorSettings, column=column)

    layout.section_picker(session, titles, opened, choose, can_close=True)
    if factor and opened == "values":
        _column_picker(session, list(shown.uncertain), factor.name)
        curves = shown.column_curves(factor)
        html(session, "beliefs", room_for(curves) if step == 0 else curves)
    elif opened == "sampling":
        _sampling(session, shown, is_hidden=step is not None)


def _column_picker(session: Session, names: list[str], chosen: str) -> None:
    def choose(name: str) -> None:
        session.change(PriorSettings, column=name)

    with st.container(key="inline-column"):
        search_menu(_("Column"), names, bind(session, "column-belief", chosen, choose))


def _sampling(session: Session, shown: Shown, is_hidden: bool) -> None:
    def reseed(new: int) -> None:
        session.change(PriorSettings, seed=new)

    said = [
        shown.draws is not None and figures.sampling(shown.draws, shown.answer),
        [p[_(note)] for note in shown.held_prior()],
    ]
    left, right = st.columns([3, 1], gap="medium")
    with left:
        html(session, "sampling", room_for(said) if is_hidden else said)
    with right:
        smoothing.prior_toggle(session)
        seed(bind(session, "seed-belief", session.lesson.priors.seed, reseed))
