"""The sections under the panel: the decision boundary's equation, and the loss matrix."""

from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.plane import losses_for, models_on, with_losses
from explorer.locales import _
from explorer.models.classifiers.family import FAMILY
from explorer.models.given.losses import TypedLosses
from explorer.models.plane.classifiers import FittedModel
from explorer.models.plane.plane import Plane
from explorer.tables.cells import spell
from explorer.ui.controls import equation, losses
from explorer.ui.controls.widgets import menu
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session


def sections(session: Session, plane: Plane, panel: str) -> None:
    """Draw the equation and the losses. The first screen shows each only if it is in use."""
    lesson = session.lesson
    is_first_screen = plane.scene and panel == "why"
    with st.container():  # always there, so that the losses keep their place
        if lesson.boundaries.pair or not is_first_screen:
            _equation(session, plane)
    if losses_for(lesson, plane) or not is_first_screen:
        _losses(session, plane)


def _losses(session: Session, plane: Plane) -> None:
    def change(typed: TypedLosses | None) -> None:
        session.set(with_losses(session.lesson, plane, typed))

    key = f"{session.lesson.boundaries.source}-losses"
    losses.section(session, key, losses_for(session.lesson, plane), plane.labels, change)


def _equation(session: Session, plane: Plane) -> None:
    def change(pair: equation.Labels | None) -> None:
        session.change(BoundarySettings, pair=pair)

    settings = session.lesson.boundaries
    try:
        model = settings.one_of(models_on(session.lesson, plane, session.remember))
    except InputError:
        return  # the page already shows the error
    probe = settings.probe
    query = dict(zip(plane.axes, map(spell, probe), strict=False)) if probe else None
    above = partial(_model_picker, session, model)
    equation.section(session, "plane-equation", model.model, settings.pair, change, query, above)


def _model_picker(session: Session, model: FittedModel) -> None:
    def picked(key: str) -> None:
        drawn = {*session.lesson.boundaries.models, key}
        models = tuple(name for name in FAMILY if name in drawn)
        session.change(BoundarySettings, surface=key, models=models)

    if not (model.plane.typed or model.plane.is_line):
        titles = {
            "gda": _("GDA: one covariance for all"),
            "qda": _("QDA: a covariance for each class"),
            "diagonal": _(FAMILY["diagonal"].name),
            "nb": _(FAMILY["nb"].name),
        }
        menu(_("Model"), titles, bind(session, "equation-of", model.key, picked), labelled=False)
    if model.losses:
        st.caption(_("g(x) = 0 is the boundary without the losses. The picture has them."))
