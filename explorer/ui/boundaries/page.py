"""The plane on the left; errors, and a panel of controls or the probe's working, on the right."""

from functools import partial

import streamlit as st

from explorer.figures.actions import Action
from explorer.figures.models import model_name
from explorer.lesson.boundaries import BoundarySettings
from explorer.locales import _
from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.plane import Plane
from explorer.models.plane.presets import preset_of
from explorer.ui.boundaries import controls, deciding, gestures, given, points, probing
from explorer.ui.boundaries.learning import learning_curve
from explorer.ui.boundaries.parts import parts_of
from explorer.ui.controls.checkup import checkup
from explorer.ui.controls.sources import problem
from explorer.ui.runtime.components import Mount, endpoint_mounter, html
from explorer.ui.runtime.gesture_endpoint import Parts
from explorer.ui.session import Session


def show(session: Session) -> None:
    with st.sidebar:
        points.source(session)
    problem(session)
    with st.container():  # always there, so that what follows keeps its place
        if session.lesson.boundaries.source == "table":
            checkup(session)
    plane = points.plane_or_advice(session)
    if plane is None:
        return
    session.endpoint.listen(partial(_gesture, session, plane))
    stamp, parts = session.endpoint.stamp(), parts_of(session, plane)
    mount = endpoint_mounter(session, stamp, parts, partial(_act, session))
    left, right = st.container(key="laboratory").columns([10, 7], gap="medium")
    with left:
        if plane.is_line and not plane.typed:
            controls.variance_picker(session)
        with st.container():
            _picture(session, plane, parts, mount)
        controls.toolbar(session, plane)
    with right:
        if not plane.typed:
            mount("html", "errors")
        panel = _panel(session, plane, mount)
        if plane.typed:  # below the cells, which must stay in place as these figures change
            mount("html", "errors")
        deciding.sections(session, plane, panel)
    if not (plane.typed or plane.is_line):
        learning_curve(session, plane)


def _panel(session: Session, plane: Plane, mount: Mount) -> str:
    panel = controls.panel_picker(session, plane)
    if panel == "classes" and plane.typed:
        given.editor(session)
    if panel == "classes" and plane.scene:
        controls.class_picker(session, "edited-class")
    if panel == "probe" and not plane.scene:
        probing.cells(session, plane)
    mount("html", f"{panel}-panel")
    mount("sliders", f"{panel}-sliders")
    if panel == "models":
        controls.display(session, plane)
    return panel


def _picture(session: Session, plane: Plane, parts: Parts, mount: Mount) -> None:
    settings = session.lesson.boundaries
    if "surfaces" in parts:
        if not plane.typed:
            controls.surface_picker(session)
        mount("plot", "surfaces")
        st.caption(parts["surfaces"]["alt"])
        return
    if "plane-1" not in parts:
        mount("plane", "plane-0")
    else:
        with st.grid(2, min_column_width=200, gap="xsmall"):
            for position, key in enumerate(settings.models):
                with st.container():
                    html(session, f"name-{position}", model_name(key))
                    mount("plane", f"plane-{position}")
    if settings.shading == "posterior" and not plane.is_line:
        whose = _("each model") if "plane-1" in parts else _(FAMILY[settings.models[0]].name)
        whose = _("the posterior") if plane.typed else whose
        st.caption(_("Shaded by {model}: darker past 75%, 90% and 99%.", model=whose))


def _gesture(session: Session, plane: Plane, posted: bytes) -> tuple[Parts, bool]:
    session.activate_language()
    before = _around(session)
    gesture = gestures.read(posted)
    session.try_change(partial(gestures.apply, session, gesture, plane), action=gesture.stroke)
    plane = points.generated(session) if plane.scene else plane
    return parts_of(session, plane), _around(session) != before


def _around(session: Session) -> object:
    """Return what a gesture can change beyond the parts."""
    settings = session.lesson.boundaries
    scene = settings.scene
    listed = preset_of(scene)
    edited = bool(scene.added or scene.erased)
    curves = settings.curves_for and scene.clouds
    in_cells = settings.source != "scene" and (settings.probe, settings.typed_probe)
    in_equation = settings.pair and (scene, settings.probe)
    beside = settings.panel, curves, in_cells, in_equation
    return listed, len(scene.clouds), edited, beside


def _act(session: Session, action: Action) -> None:
    match action:
        case ["model", str(key)]:
            chosen = set(session.lesson.boundaries.models) ^ {key} or {key}  # one always stays
            session.change(BoundarySettings, models=tuple(k for k in FAMILY if k in chosen))
        case ["unprobe"]:
            session.change(BoundarySettings, probe=None, typed_probe=(), panel="why")
