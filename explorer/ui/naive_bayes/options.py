"""The smoothing slider, and the Options popover with the model's other settings."""

import streamlit as st

from explorer.locales import _
from explorer.models.classifiers.choice import GAUSSIAN, UNCOUNTED
from explorer.models.core.options import MOST_ALPHA, Options
from explorer.ui.controls import smoothing
from explorer.ui.controls.variance import divisor_picker
from explorer.ui.controls.widgets import number_box, radio
from explorer.ui.naive_bayes import models
from explorer.ui.naive_bayes.prior import prior_choice
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.live import Live
from explorer.ui.session import Session


def controls(session: Session, live: Live) -> None:
    alpha, model = float(session.lesson.options.alpha), session.lesson.options.model
    is_counted = model not in UNCOUNTED
    smoothing.slider(
        alpha,
        live.only(
            bind(session, "alpha-options", alpha, lambda new: session.change(Options, alpha=new))
        ),
        disabled=not is_counted,
    )
    more = st.popover(_("Options"), key="options", on_change="rerun")
    if not more.open:
        return
    with more:
        models.picker(session)
        prior_choice(session)
        if is_counted and model not in ("aode", "weighted"):  # whose prior is part of a factor
            smoothing.prior_toggle(session)
        if session.lesson.data.number_columns and model in ("nb", *GAUSSIAN):
            divisor_picker(session, "variance-options", radio)
        if not is_counted:
            return
        if session.lesson.data.columns_of("text") or session.lesson.data.columns_of("word"):
            _text_model_choice(session)
        typed = bind(session, "typed-alpha", alpha, lambda a: session.change(Options, alpha=a))
        number_box(_("α, typed exactly"), 0.0, MOST_ALPHA, typed, step=0.5, format="%g")
        st.caption(_("α = 1 is Laplace smoothing. Li Hang writes λ for α."))


def _text_model_choice(session: Session) -> None:
    events = {
        "multinomial": _("how often each word occurs (multinomial)"),
        "bernoulli": _("which words occur (Bernoulli)"),
        "binary": _("each word once per message (binary multinomial)"),
    }
    radio(
        _("Of a text, count"),
        events,
        bind(
            session,
            "text_model-options",
            session.lesson.options.text_model,
            lambda new: session.change(Options, text_model=new),
        ),
    )
