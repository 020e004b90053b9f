"""How sure are we? Each parameter's distribution on the left; the answer's on the right."""

from dataclasses import replace
from functools import partial

import streamlit as st
from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import numbers, remarks
from explorer.figures.actions import Action, act
from explorer.figures.working import WorkingView, leading_classes, products
from explorer.lesson.priors import PriorSettings
from explorer.locales import Message, _
from explorer.models.classifiers.insight import folded, term_of
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Answer
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.priors.dirichlet import as_if, posterior_draws, rows_to_feed
from explorer.ui.controls import query, smoothing
from explorer.ui.controls.sources import problem, target_picker
from explorer.ui.controls.widgets import search_menu, seed, slider, toggle
from explorer.ui.priors import figures
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.session import Session
from explorer.ui.shell.fitting import room_for
from explorer.ui.shell.presenting import revealed

FEW_VALUES, FEW_CLASSES = 4, 3


def show(session: Session) -> None:
    with st.sidebar:
        target_picker(session)
        smoothing.prior_toggle(session)
        seed(
            bind(
                session,
                "seed-belief",
                session.lesson.priors.seed,
                lambda new: session.change(PriorSettings, seed=new),
            )
        )
    problem(session)
    try:
        model = _model(session)
    except InputError as error:
        notice(session, "unfitted", error.message, tone="change")
        return
    asked, problems = query.answerable(session, model)
    answer = model.explain(asked)
    columns = query.columns_on_show(session, model)
    step = revealed(session, 2)  # the factors with their curves, and then the answer
    _heading(session, answer, is_hidden=step is not None)
    left, right = st.columns(2, gap="medium")
    with left:
        _parameters(session, model, answer, is_hidden=step == 0)
    with right:
        query.pickers(session, query.questions(session, model, columns))
        query.offer_more(session, model)
        html(session, "spread", [problems, _spread(session, model, answer, columns, step)])


def _alpha(session: Session) -> float:
    own = session.lesson.priors.alpha
    return float(own if own is not None else session.lesson.options.alpha or 1)


def _every_row(session: Session) -> int:
    return rows_to_feed(session.counts(), session.lesson.data.table)


def _rows(session: Session) -> int:
    fed = session.lesson.priors.rows
    every = _every_row(session)
    return every if fed is None else min(fed, every)


def _model(session: Session) -> NaiveBayes:
    lesson = session.lesson
    times = 10 if lesson.priors.tenfold else 1
    model = as_if(session.model(), lesson.data.table, _rows(session), times)
    return model.smoothed(_alpha(session), lesson.options.smooth_prior)


def _heading(session: Session, answer: Answer, is_hidden: bool) -> None:
    title = _("Priors")
    if answer.best and not is_hidden:
        sure = numbers.posterior(answer, answer.best[0])
        title = _("How sure are we of {percent}?", percent=sure.replace(">", "\\>"))
    with smoothing.heading(title):
        html(session, "first-alpha", _other_alpha(session), partial(_follow, session))
        smoothing.slider(
            _alpha(session),
            bind(
                session,
                "alpha-belief",
                _alpha(session),
                partial(_smooth, session),
            ),
        )
    smoothing.lead(
        _(
            "Even with independence, each count rests on only some of the rows. To a Bayesian, "
            "every counted probability is itself uncertain, and has a distribution."
        )
    )
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    every = _every_row(session)

    def feed(rows: int) -> None:
        # The end of the slider means all rows, those added later too.
        session.change(PriorSettings, rows=None if rows == every else rows)

    def multiply(is_on: bool) -> None:
        session.change(PriorSettings, tenfold=is_on)

    with left:
        slider(_("Rows fed in"), 0, every, bind(session, "rows-belief", _rows(session), feed))
    with right:
        binding = bind(session, "tenfold-belief", session.lesson.priors.tenfold, multiply)
        toggle(_("Pretend to have ten times the data"), binding)


def _other_alpha(session: Session) -> Node:
    """Say so if this page's α is not the first page's, and offer that one where it can serve."""
    first = float(session.lesson.options.alpha)
    if _alpha(session) == first:
        return None
    follow = bool(first) and act(".link", "follow")[_("Use it here")]
    said = _("The first page has α = {alpha}.", alpha=f"{first:g}")
    return p(".aside.first-alpha")[said, " ", follow]


def _smooth(session: Session, alpha: float) -> None:
    """Take an α for this page. The first page's own is followed from then on."""
    is_first = alpha and alpha == session.lesson.options.alpha
    session.change(PriorSettings, alpha=None if is_first else alpha)


def _follow(session: Session, action: Action) -> None:
    session.change(PriorSettings, alpha=None)


def _parameters(session: Session, model: NaiveBayes, answer: Answer, is_hidden: bool) -> None:
    counted = {name: factor for name, factor in model.counted.items() if len(factor.values) > 1}
    if model.counted and not counted:
        advice = Message("No counted column has two values, so nothing is uncertain. Add a value.")
    elif not counted:
        advice = Message(
            "This page needs a column of kind category or bins. It cannot vary text or densities."
        )
    elif not model.alpha:
        advice = Message(
            "At α = 0 there is no proper prior: the Dirichlet's mass cannot be made to sum to 1. "
            "The plain counts remain, with no distribution around them. Raise α to see one."
        )
    else:
        factor = counted.get(session.lesson.priors.column or "") or next(iter(counted.values()))
        with st.container(key="inline-column"):
            binding = bind(
                session,
                "column-belief",
                factor.name,
                lambda new: session.change(PriorSettings, column=new),
            )
            search_menu(_("Column"), list(counted), binding)
        curves = _curves(model, factor, answer)
        html(session, "beliefs", room_for(curves) if is_hidden else curves)
        return
    notice(session, "beliefs", advice, tone="change")


def _curves(model: NaiveBayes, factor: CategoricalFactor, answer: Answer) -> Node:
    term = term_of(answer, factor.name)
    asked = term.given[factor.name] if term else None
    first = [factor.position(asked)] if asked else []
    ranked = list(dict.fromkeys(first + factor.telling_values().tolist()))
    values = sorted(ranked[:FEW_VALUES])
    classes = leading_classes(answer, FEW_CLASSES)
    cells = [
        (factor.values[v], k, model.classes[k], factor.likelihoods(v, model.alpha)[k])
        for v in values
        for k in classes
    ]
    notes = []
    if len(values) < len(factor.values) and asked:
        notes.append(Message("Only the query's value and the most telling values are shown."))
    if len(values) < len(factor.values) and not asked:
        notes.append(Message("Only the most telling values are shown."))
    if len(classes) < len(model.classes):
        notes.append(Message("Only the likeliest classes are shown."))
    return [figures.parameters(factor.name, cells, asked, len(classes)), remarks.notes(notes)]


def _spread(
    session: Session, model: NaiveBayes, answer: Answer, columns: list[str], step: int | None
) -> Node:
    symbols = numbers.symbols(session.lesson.data.features)
    view = WorkingView(answer, symbols, columns, leading_classes(answer), choosable=False)
    drawn: Node = None
    if answer.best and any(ratio.alpha for term in answer.terms for ratio in term.ratios or ()):
        spread = posterior_draws(answer, answer.best[0], session.lesson.priors.seed)
        drawn = figures.answers(spread, answer)
    whole = [products(view), drawn, remarks.notes([*_held(session, model, answer), *answer.notes])]
    if step is None:
        return whole
    factors = len(folded(answer, columns)[0]) if step else 0
    return [products(replace(view, revealed=factors)), room_for(whole)]


def _held(session: Session, model: NaiveBayes, answer: Answer) -> list[Message]:
    """Say what the draws do not vary."""
    notes = []
    if model.prior.given:
        notes.append(Message("p(y) is given in the first page's options, so it is held fixed."))
    elif not model.smooth_prior:
        notes.append(Message("p(y) is held fixed, unless the prior is smoothed too."))
    if _rows(session) < _every_row(session):
        notes.append(
            Message("Rows are fed to the counted likelihoods; the rest use the whole table.")
        )
    if any(term.is_density for term in answer.terms):
        notes.append(Message("Number columns are held at their estimates."))
    if session.lesson.data.columns_of("text") or session.lesson.data.columns_of("word"):
        notes.append(Message("Text is held at its estimates."))
    return notes
