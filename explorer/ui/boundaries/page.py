"""The plane on the left; errors, and a panel of controls or the probe's working, on the right."""

from functools import partial

import streamlit as st
from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import comparison, remarks
from explorer.figures.actions import Action
from explorer.figures.plane import plane_figure
from explorer.figures.surfaces import surfaces
from explorer.locales import Message, _
from explorer.models.family import FAMILY
from explorer.models.plane import Fitted, Judge, Plane, Truth
from explorer.models.presets import PRESETS, preset_of
from explorer.models.regions import Grid
from explorer.ui import session as sessions
from explorer.ui.boundaries import controls, gestures, points
from explorer.ui.boundaries.learning import learning_curve
from explorer.ui.components import html
from explorer.ui.plot import plot
from explorer.ui.session import Session
from explorer.ui.sources import problem


def show() -> None:
    session = sessions.current()
    session.sidebar_stale = False
    with st.sidebar:
        points.source(session)
    problem(session)
    _laboratory()


@st.fragment
def _laboratory() -> None:
    session = sessions.current()
    if session.sidebar_stale:
        st.rerun()
    gestures.take(session)
    lab, plane = session.lesson.lab, points.plane_or_advice(session)
    if plane is None:
        return
    notes: list[Message] = []
    trouble: Node = None
    try:
        fitted = [_fit(session, plane, key) for key in lab.models]
    except InputError as error:
        fitted, trouble = [], remarks.notice(_(error.message))
    else:
        notes = [note for model in fitted for note in model.model.notes]
    truth = [Truth("truth", plane)] if lab.truth and plane.scene else []

    left, right = st.container(key="laboratory").columns([10, 7], gap="medium")
    with left:
        controls.heading(session, plane)
        _picture(session, plane, fitted, [*truth])
        gestures.toolbar(session, plane)
    with right:
        notes = list(dict.fromkeys(points.notes(plane) + notes))
        html(session, "errors", [comparison.errors([*fitted, *truth]), trouble])
        _panel(session, plane, fitted)
        html(session, "notes", remarks.notes(notes))
    if plane.scene:
        learning_curve(session)


def _fit(session: Session, plane: Plane, key: str) -> Fitted:
    return session.remember(Plane.fit, plane, key, session.lesson.options.variance)


def _picture(session: Session, plane: Plane, fitted: list[Fitted], truth: list[Judge]) -> None:
    lab = session.lesson.lab
    window = lab.window or plane.window
    if lab.view == "surfaces" and fitted:
        model = controls.surface_picker(session, fitted)
        alt = _("The surfaces p(y)·p(x|y). The boundary is where they cross.")
        plot("surfaces", surfaces(model, window), alt, interactive=True)
        st.caption(alt)
        return
    grid = Grid(window)

    def panel(position: int, shown: list[Fitted]) -> None:
        figure = plane_figure(plane, [*shown, *truth], fitted, lab, grid)
        gestures.touchable(session, position, plane, figure)

    if lab.view == "overlay" or len(fitted) < 2:
        panel(0, fitted)
        return
    with st.grid(2, min_column_width=240, gap="xsmall"):
        for position, model in enumerate(fitted):
            with st.container():
                html(session, f"name-{position}", comparison.model_name(model.key))
                panel(position, [model])


def _panel(session: Session, plane: Plane, fitted: list[Fitted]) -> None:
    lab, acted = session.lesson.lab, partial(_act, session)
    match controls.panel_picker(session, plane):
        case "why":
            html(session, "why", _why(session, plane, fitted))
            if plane.scene:
                controls.shape(session)
        case "classes":
            controls.classes(session)
        case "models":
            if fitted:
                family = {key: _fit(session, plane, key) for key in FAMILY}
                html(session, "family", comparison.chooser(family, lab.models), acted)
            controls.display(session, plane)
        case "probe" if lab.probe:
            html(session, "probe", comparison.probe(fitted, lab.probe), acted)
        case "probe":
            st.write(_("Click anywhere on the plane to see each model's working for that point."))


def _why(session: Session, plane: Plane, fitted: list[Fitted]) -> Node:
    if not fitted:
        return None
    if plane.scene and (key := preset_of(plane.scene)):
        sentence = _(PRESETS[key].notice)
    else:
        sentence = comparison.why(_fit(session, plane, "nb"), _fit(session, plane, "gda"))
    lab, keys = session.lesson.lab, []
    if lab.ellipses:
        keys.append(_("Thick lines are boundaries; thin ellipses are what each model believes."))
    if lab.shading == "disagreement" and len(fitted) > 1:
        keys.append(_("Grey is where they disagree."))
    return [p(".why")[sentence], p(".aside")[" ".join(keys)]]


def _act(session: Session, action: Action) -> None:
    match action:
        case ["model", str(key)]:
            chosen = set(session.lesson.lab.models) ^ {key} or {key}  # one always stays
            controls.set_lab(session, "models", tuple(k for k in FAMILY if k in chosen))
        case ["unprobe"]:
            controls.set_lab(session, "probe", None)
            session.bench.panel = "why"
