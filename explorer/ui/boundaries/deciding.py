"""Two sections: the decision boundary's equation, and the loss matrix."""

import streamlit as st

from explorer.errors import InputError
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.plane import losses_for, models_on, probe_query, with_losses
from explorer.locales import _
from explorer.models.classifiers.family import FAMILY
from explorer.models.given.losses import TypedLosses
from explorer.models.plane.classifiers import FittedModel
from explorer.models.plane.plane import Plane
from explorer.ui.controls import equation, losses
from explorer.ui.controls.widgets import menu
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session


def loss_section(session: Session, plane: Plane) -> None:
    def change(typed: TypedLosses | None) -> None:
        session.set(with_losses(session.lesson, plane, typed))

    key = f"{session.lesson.boundaries.source}-losses"
    losses.editor(session, key, losses_for(session.lesson, plane), plane.labels, change)


def equation_section(session: Session, plane: Plane) -> None:
    def change(pair: equation.Labels | None) -> None:
        session.change(BoundarySettings, pair=pair)

    settings = session.lesson.boundaries
    try:
        model = settings.one_of(models_on(session.lesson, plane, session.remember))
    except InputError:
        return  # the page already shows the error
    if len(model.model.classes) < 2:
        st.write(_("An equation compares two classes, and this table has only one."))
        return
    _model_picker(session, model)
    query = probe_query(settings, plane)
    equation.show(session, "plane-equation", model.model, settings.pair, change, query)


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
