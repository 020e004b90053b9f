"""The Boundaries page: the picture on the left, and one section at a time on the right."""

from functools import partial

import streamlit as st

from explorer.figures.actions import Action
from explorer.figures.models import model_name
from explorer.lesson.boundaries import BoundarySettings
from explorer.locales import _
from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.plane import Plane
from explorer.models.plane.presets import preset_of
from explorer.ui.boundaries import controls, deciding, gestures, given, learning, points, probing
from explorer.ui.boundaries.parts import parts_of
from explorer.ui.controls import layout
from explorer.ui.controls.checkup import checkup
from explorer.ui.controls.sources import problem
from explorer.ui.runtime.components import Mount, endpoint_mounter, html
from explorer.ui.runtime.gesture_endpoint import Parts
from explorer.ui.session import Session


def show(session: Session) -> None:
    with st.sidebar:
        points.source(session)
    beside_title = layout.heading(session, hint=_hint(session))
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
    if not plane.is_line:
        with beside_title:
            controls.view_picker(session, plane)
    left, right = st.container(key="laboratory").columns([20, 17], gap="medium")
    with left:
        if plane.data:
            points.column_pickers(session, plane.axes)
        if plane.is_line and not plane.typed:
            controls.variance_picker(session)
        with st.container(key="picture"):
            _picture(session, plane, parts, mount)
        with st.container():  # always there, so that the tools keep their place
            _caption(session, plane, parts)
        controls.toolbar(session, plane)
    with right:
        _section(session, plane, mount)


def _hint(session: Session) -> str:
    """Say what to try, where the source has no sliders for the page's own hint to speak of."""
    match session.lesson.boundaries.source:
        case "table":
            return _(
                "See how each model divides your table's classes, or click a point to classify it."
            )
        case "given":
            return _(
                "Type each class's prior, mean and covariance, or click a point to classify it."
            )
    return ""


def _section(session: Session, plane: Plane, mount: Mount) -> None:
    """Draw the open section. The errors follow any cells, which must not move during typing."""
    panel = controls.section_picker(session, plane)
    errors_lead = panel in ("why", "classes", "models") and not plane.typed
    is_answer_hidden = session.steps_shown is not None
    if errors_lead:
        mount("html", "errors")
    match panel:
        case "classes" if plane.typed:
            given.editor(session)
        case "classes":
            controls.class_picker(session, "edited-class")
        case "probe" if not plane.scene:
            probing.cells(session, plane)
        case "equation" if not is_answer_hidden:
            deciding.equation_section(session, plane)
        case "losses":
            deciding.loss_section(session, plane)
        case "learning" if not is_answer_hidden:
            learning.section(session, plane)
    mount("html", f"{panel}-panel")
    mount("sliders", f"{panel}-sliders")
    if panel == "classes" and plane.scene and not session.lesson.presenting:
        points.sample_buttons(session)
    if panel == "models":
        controls.display(session, plane)
    if not errors_lead:
        mount("html", "errors")


def _picture(session: Session, plane: Plane, parts: Parts, mount: Mount) -> None:
    settings = session.lesson.boundaries
    if "surfaces" in parts:
        if not plane.typed:
            controls.surface_picker(session)
        mount("plot", "surfaces")
    elif "plane-1" not in parts:
        mount("plane", "plane-0")
    else:
        with st.grid(2, min_column_width=170, gap="xsmall"):
            for position, key in enumerate(settings.models):
                with st.container():
                    html(session, f"name-{position}", model_name(key))
                    mount("plane", f"plane-{position}")


def _caption(session: Session, plane: Plane, parts: Parts) -> None:
    settings = session.lesson.boundaries
    if "surfaces" in parts:
        st.caption(parts["surfaces"]["alt"])
    elif settings.shading == "posterior" and not plane.is_line:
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
    curves = settings.panel == "learning" and scene.clouds
    in_cells = settings.source != "scene" and (settings.probe, settings.typed_probe)
    in_equation = settings.panel == "equation" and (scene, settings.probe)
    beside = settings.panel, curves, in_cells, in_equation
    return listed, len(scene.clouds), edited, beside


def _act(session: Session, action: Action) -> None:
    match action:
        case ["model", str(key)]:
            chosen = set(session.lesson.boundaries.models) ^ {key} or {key}  # one always stays
            session.change(BoundarySettings, models=tuple(k for k in FAMILY if k in chosen))
        case ["density"]:
            is_on = session.lesson.boundaries.presents_density
            session.change(BoundarySettings, presents_density=not is_on)
        case ["unprobe"]:
            session.change(BoundarySettings, probe=None, typed_probe=(), panel="why")
