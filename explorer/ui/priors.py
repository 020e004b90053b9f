"""How sure are we? Each parameter's distribution on the left; the answer's on the right."""

from dataclasses import replace
from typing import Any

import streamlit as st
from htpy import Node

from explorer.errors import InputError
from explorer.figures import beliefs as figures
from explorer.figures import numbers, remarks
from explorer.figures.working import Working, leading_classes, products
from explorer.locales import Message, _
from explorer.models.answer import Answer
from explorer.models.beliefs import as_if, spread_of
from explorer.models.insight import term_of
from explorer.models.naive_bayes import NaiveBayes
from explorer.models.tally import Tally
from explorer.ui import session as sessions
from explorer.ui.components import html
from explorer.ui.naive_bayes.query import columns_on_show, query_picker
from explorer.ui.session import Session
from explorer.ui.smoothing import prior_toggle
from explorer.ui.sources import problem, table_source
from explorer.ui.widgets import bind

FEW_VALUES, FEW_CLASSES = 4, 3


def show() -> None:
    session = sessions.current()
    with st.sidebar:
        table_source(session)
        prior_toggle(session)
        st.number_input(_("Seed"), 0, 9999, **_bound(session, "seed", session.lesson.belief.seed))
    problem(session)
    heading = st.container()
    try:
        model = _controls(session, session.model())
    except InputError as error:
        html(session, "unfitted", remarks.notice(_(error.message), tone="change"))
        return
    left, right = st.columns(2, gap="medium")
    with right:
        columns = columns_on_show(session, model)
        query, problems = query_picker(session, model, columns)
        answer = model.explain(query)
        said = [remarks.notice(_(message)) for message in problems]
        html(session, "spread", [said, _spread(session, model, answer, columns)])
    with left:
        _parameters(session, model, answer)
    with heading:
        sure = numbers.posterior(answer, answer.best[0]) if answer.best else None
        st.header(
            _("How sure are we of {percent}?", percent=sure).replace(">", "\\>")
            if sure
            else _("Priors"),
            anchor=False,
        )
        st.write(
            _(
                "Even with independence, few rows stand behind each count. To a Bayesian, every "
                "counted probability is itself uncertain, and has a distribution."
            )
        )


def _bound(session: Session, name: str, value: object) -> Any:
    def change(new: Any) -> None:
        session.update(belief=replace(session.lesson.belief, **{name: new}))

    return bind(session, f"belief-{name}", value, change)


def _controls(session: Session, model: NaiveBayes) -> NaiveBayes:
    belief, options, table = (
        session.lesson.belief,
        session.lesson.options,
        session.lesson.data.table,
    )
    alpha = float(belief.alpha if belief.alpha is not None else options.alpha or 1)
    rows = len(table) if belief.rows is None else min(belief.rows, len(table))
    first, second, third = st.columns(3, gap="medium", vertical_alignment="center")
    first.slider(
        _("Smoothing α"),
        0.0,
        max(5.0, alpha),
        step=0.1,
        format="%g",
        **_bound(session, "alpha", alpha),
    )
    second.slider(_("Rows fed in"), 0, len(table), **_bound(session, "rows", rows))
    third.toggle(
        _("Pretend to have ten times the data"), **_bound(session, "tenfold", belief.tenfold)
    )
    return as_if(model, table, rows, 10 if belief.tenfold else 1).smoothed(
        alpha, options.smooth_prior
    )


def _parameters(session: Session, model: NaiveBayes, answer: Answer) -> None:
    tallies = {f.name: f for f in model.factors if isinstance(f, Tally) and len(f.values) > 1}
    if not tallies:
        advice = _(
            "This page needs a column of kind category or bins. It cannot vary text or densities."
        )
    elif not model.alpha:
        advice = _(
            "At α = 0 there is no proper prior: the Dirichlet's mass cannot be made to sum to 1. "
            "The plain counts remain, with no distribution around them. Raise α to see one."
        )
    else:
        column = session.lesson.belief.column
        tally = tallies[column] if column in tallies else next(iter(tallies.values()))
        with st.container(key="inline-column"):
            st.selectbox(_("Column"), list(tallies), **_bound(session, "column", tally.name))
        html(session, "beliefs", _curves(model, tally, answer))
        return
    html(session, "beliefs", remarks.notice(advice, tone="change"))


def _curves(model: NaiveBayes, tally: Tally, answer: Answer) -> Node:
    term = term_of(answer, tally.name)
    asked = term.given[tally.name] if term else None
    first = [tally.position(asked)] if asked else []
    values = sorted(list(dict.fromkeys(first + tally.telling_values().tolist()))[:FEW_VALUES])
    classes = leading_classes(answer, FEW_CLASSES)
    cells = [
        (tally.values[v], k, model.classes[k], tally.likelihoods(v, model.alpha)[k])
        for v in values
        for k in classes
    ]
    some = len(cells) < tally.counts.size
    note = Message(
        "The query's value, the most telling values and the likeliest classes are shown."
    )
    return [
        figures.parameters(tally.name, cells, asked, len(classes)),
        remarks.notes([note] * some),
    ]


def _spread(session: Session, model: NaiveBayes, answer: Answer, columns: list[str]) -> Node:
    view = Working(
        answer, session.lesson.data.features, columns, leading_classes(answer), None, False
    )
    notes = (
        []
        if model.smooth_prior
        else [Message("p(y) is held fixed, unless the prior is smoothed too.")]
    )
    if (session.lesson.belief.rows or 0) < len(
        session.lesson.data.table
    ) and session.lesson.belief.rows is not None:
        notes.append(
            Message("Rows are fed to the counted likelihoods; the rest use the whole table.")
        )
    if any(term.is_density for term in answer.terms):
        notes.append(Message("Number columns are held at their estimates."))
    if "text" in model.kinds.values():
        notes.append(Message("Text is held at its estimates."))
    drawable = any(ratio.alpha for term in answer.terms for ratio in term.ratios or ())
    if not (drawable and answer.best):
        return [products(view), remarks.notes([*notes, *answer.notes])]
    label = answer.best[0]
    spread = spread_of(answer, label, session.lesson.belief.seed)
    drawn = figures.answers(
        spread,
        label,
        model.classes.index(label),
        float(answer.posterior[label]),
        len(answer.best) > 1,
    )
    return [products(view), drawn, remarks.notes([*notes, *answer.notes])]
