"""The smoothing slider, the same on every page."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

import streamlit as st

from explorer.locales import _
from explorer.ui.session import Session
from explorer.ui.widgets import bind


def set_option(session: Session, name: str, value: Any) -> None:
    session.update(options=replace(session.lesson.options, **{name: value}))


def alpha_slider(session: Session, width: int | Literal["stretch"] = "stretch") -> None:
    alpha = float(session.lesson.options.alpha)
    binding = bind(session, "alpha", alpha, partial(set_option, session, "alpha"))
    st.slider(_("Smoothing α"), 0.0, max(5.0, alpha), step=0.1, format="%g", width=width, **binding)


def prior_toggle(session: Session) -> None:
    change = partial(set_option, session, "smooth_prior")
    st.toggle(
        _("Smooth the prior too"),
        help=_("Adds α to the class counts, as Li Hang, Zhou Zhihua and Weka do."),
        **bind(session, "smooth_prior", session.lesson.options.smooth_prior, change),
    )
