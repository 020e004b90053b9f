"""The controls above the working: the query, smoothing and the other conventions."""

from functools import partial
from typing import Any

import streamlit as st

from explorer.errors import InputError
from explorer.figures.numbers import superscript
from explorer.locales import Message, _
from explorer.models.classifier import Factor
from explorer.models.insight import most_telling
from explorer.models.naive_bayes import NaiveBayes
from explorer.models.tally import Tally
from explorer.tables.column import MISSING
from explorer.ui.components import typing_area
from explorer.ui.session import Session
from explorer.ui.smoothing import alpha_slider, prior_toggle, set_option
from explorer.ui.widgets import bind, plain

FEW_COLUMNS = 8
LISTED_VALUES = 500
LONGEST_MESSAGE = 131_072


def features(session: Session) -> dict[str, str]:
    """Each feature's symbol, x¹, x², …, in the table's order."""
    return {name: f"x{superscript(j)}" for j, name in enumerate(session.lesson.data.features, 1)}


def heading(session: Session) -> None:
    def option(name: str, value: object) -> Any:
        return bind(session, name, value, partial(set_option, session, name))

    options = session.lesson.options
    with st.container(horizontal=True, vertical_alignment="center", key="asking"):
        st.header(_("Which class?"), anchor=False)
        alpha = float(options.alpha)
        alpha_slider(session, width=250)
        # Drawn only while open: a closed popover's widgets would resend the values they last had.
        more = st.popover(_("Options"), key="options", on_change="rerun")
        if not more.open:
            return
        with more:
            prior_toggle(session)
            divisors = {"n-1": _("n − 1 (textbooks, R)"), "n": _("n (maximum likelihood)")}
            st.radio(
                _("Divide a variance by"),
                list(divisors),
                format_func=divisors.__getitem__,
                **option("variance", options.variance),
            )
            if "text" in session.lesson.data.kinds.values():
                events = {
                    "multinomial": _("how often each word occurs (multinomial)"),
                    "bernoulli": _("which words occur (Bernoulli)"),
                }
                st.radio(
                    _("Of a text, count"),
                    list(events),
                    format_func=events.__getitem__,
                    **option("text_model", options.text_model),
                )
            st.number_input(
                _("α, typed exactly"),
                0.0,
                1000.0,
                step=0.5,
                format="%g",
                **bind(session, "typed-alpha", alpha, partial(set_option, session, "alpha")),
            )


def columns_on_show(session: Session, model: NaiveBayes) -> list[str]:
    most = FEW_COLUMNS * (1 + 2 * session.focus.more_columns)
    return model.features if len(model.features) <= FEW_COLUMNS else most_telling(model)[:most]


def query_picker(
    session: Session, model: NaiveBayes, columns: list[str], offer_more: bool = True
) -> tuple[dict[str, str], list[Message]]:
    """The query that can be answered, and what is wrong with the rest of it."""
    factors, symbols = {f.columns[0]: f for f in model.factors}, features(session)
    texts = [name for name in columns if model.kinds[name] == "text"]
    with st.grid(4, min_column_width=125, gap=("xsmall", "small"), key="query"):
        for name in columns:
            if name not in texts:
                _value_picker(session, factors[name], plain(f"{symbols[name]} {name}"))
    for j, name in enumerate(texts):
        typed, text = partial(_ask, session, name), session.lesson.query.get(name, "")
        typing_area(f"message-{j}", f"{symbols[name]} {name}", text, LONGEST_MESSAGE, typed)
    if (hidden := len(factors) - len(columns)) and offer_more:
        more = _("The most telling columns are shown. More columns: {count:,}", count=hidden)
        focus = session.focus
        wider = partial(setattr, focus, "more_columns", focus.more_columns + 1)
        st.button(more, type="tertiary", icon=":material/add:", on_click=wider)

    asked, problems = {n: v for n, v in session.lesson.query.items() if n in factors}, []
    for name in [n for n in asked if model.kinds[n] == "number"]:
        try:
            factors[name].term(asked, model.alpha, [])
        except InputError as error:
            problems.append(error.message)
            del asked[name]
    return asked, problems


def _ask(session: Session, name: str, text: str) -> None:
    session.set(session.lesson.asking({name: text.strip()}))


def _value_picker(session: Session, factor: Factor, label: str) -> None:
    [name] = factor.columns
    value, unknown = session.lesson.query.get(name, ""), _("(unknown)")

    picked = partial(_ask, session, name)

    key = f"{session.lesson.data.source.token}-{name.encode().hex()}"
    if type(factor) is Tally and len(factor.values) <= LISTED_VALUES:
        if (v := factor.position(value)) != MISSING:
            value = factor.values[v]
        values = list(dict.fromkeys(["", *factor.values, value]))
        binding = bind(session, f"pick-{key}", value, picked)
        st.selectbox(label, values, format_func=lambda text: text or unknown, **binding)
    else:
        st.text_input(label, placeholder=unknown, **bind(session, f"type-{key}", value, picked))
