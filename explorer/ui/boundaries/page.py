"""The plane on the left; errors, and a panel of controls or the probe's working, on the right."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.errors import InputError
from explorer.figures import comparison, remarks
from explorer.locales import _
from explorer.models.plane import Judge, Plane, Truth
from explorer.models.presets import preset_of
from explorer.ui.boundaries import controls, gestures, panels, picture, points
from explorer.ui.boundaries.learning import learning_curve
from explorer.ui.checkup import checkup
from explorer.ui.components import html
from explorer.ui.live import Live
from explorer.ui.presenting import revealed
from explorer.ui.session import Session
from explorer.ui.sharing import address
from explorer.ui.sources import problem


def show(session: Session) -> None:
    gestures.take(session)
    with st.sidebar:
        points.source(session)
    problem(session)
    with st.container():
        if session.lesson.lab.own_data:
            checkup(session)
    plane = points.plane_or_advice(session)
    if plane is None:
        return
    left, right = st.container(key="laboratory").columns([10, 7], gap="medium")
    with left:
        controls.scene_picker(session, plane)
        canvas = st.container()
        controls.toolbar(session, plane)
    with right:
        errors = st.container()
        panel = controls.panel_picker(session, plane)
        if panel == "classes":
            controls.class_picker(session, "edited-class")
        live = Live(session, gestures.take, _around)
        live.show(partial(_results, session, plane, panel, canvas, errors))
        if panel == "models":
            controls.display(session, plane)
    if plane.scene:
        learning_curve(session)


def _around(session: Session) -> object:
    scene, bench = session.lesson.scene, session.bench
    edited, curves = bool(scene.added or scene.erased), bench.curves and scene.clouds
    return (
        preset_of(scene),
        len(scene.clouds),
        edited,
        bench.panel,
        session.lesson.lab.models,
        curves,
    )


def _results(
    session: Session, plane: Plane, panel: str, canvas: DeltaGenerator, errors: DeltaGenerator
) -> None:
    """All that a slider or a drag changes."""
    lab, trouble = session.lesson.lab, None
    plane = session.remember(Plane.generated, session.lesson.scene) if plane.scene else plane
    truth: list[Judge] = [Truth("truth", plane)] if lab.truth and plane.scene else []
    try:
        fitted = [points.fit(session, plane, key) for key in lab.models]
    except InputError as error:
        fitted, trouble = [], remarks.notice(_(error.message))
    if (step := revealed(session, 2)) is not None:
        with canvas:
            picture.so_far(session, plane, fitted, step)
        return
    with canvas:
        picture.whole(session, plane, fitted, truth)
    with errors:
        table = trouble or comparison.errors([*fitted, *truth])
        html(session, "errors", table, address=address(session))
    panels.show(session, panel, plane, fitted)
