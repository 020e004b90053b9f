"""The plane on the left; errors, and a panel of controls or the probe's working, on the right."""

from dataclasses import replace
from functools import partial

import streamlit as st
from htpy import Node, p
from streamlit.delta_generator import DeltaGenerator

from explorer.errors import InputError
from explorer.figures import comparison, remarks
from explorer.figures.actions import Action
from explorer.figures.plane import plane_figure
from explorer.figures.surfaces import surfaces
from explorer.locales import _
from explorer.models.family import FAMILY
from explorer.models.plane import Fitted, Judge, Plane, Truth
from explorer.models.presets import PRESETS, preset_of
from explorer.models.regions import Grid
from explorer.ui import session as sessions
from explorer.ui.boundaries import controls, gestures, points, sliders
from explorer.ui.boundaries.learning import learning_curve
from explorer.ui.checkup import checkup
from explorer.ui.classroom import revealed
from explorer.ui.components import html
from explorer.ui.plot import plot
from explorer.ui.session import Session
from explorer.ui.sharing import address
from explorer.ui.sources import problem


def show() -> None:
    session = sessions.current()
    gestures.take(session)
    with st.sidebar:
        points.source(session)
    problem(session)
    if session.lesson.lab.own_data:
        checkup(session)
    plane = points.plane_or_advice(session)
    if plane is None:
        return
    left, right = st.container(key="laboratory").columns([10, 7], gap="medium")
    with left:
        controls.heading(session, plane)
        picture = st.container()
        gestures.toolbar(session, plane)
    with right:
        errors = st.container()
        panel = controls.panel_picker(session, plane)
        if panel == "classes":
            controls.class_picker(session, "edited-class")
        _results(plane, panel, picture, errors, _outside(session))
        if panel == "classes":
            controls.seed_picker(session)
        elif panel == "models":
            controls.display(session, plane)
    if plane.scene:
        learning_curve(session)


def _outside(session: Session) -> object:
    """What a gesture can change beyond the fragment."""
    scene, bench = session.lesson.scene, session.bench
    edited = bool(scene.added or scene.erased)
    shown = preset_of(scene), len(scene.clouds), edited, bench.panel, session.lesson.lab.models
    return shown, bench.curves and scene.clouds


@st.fragment
def _results(
    plane: Plane, panel: str, picture: DeltaGenerator, errors: DeltaGenerator, outside: object
) -> None:
    """All that a slider or a drag changes. Each further element would cost the browser time."""
    session = sessions.current()
    gestures.take(session)
    if outside != _outside(session):
        st.rerun()
    lab = session.lesson.lab
    plane = session.remember(Plane.generated, session.lesson.scene) if plane.scene else plane
    truth: list[Judge] = [Truth("truth", plane)] if lab.truth and plane.scene else []
    trouble: Node = None
    try:
        fitted = [_fit(session, plane, key) for key in lab.models]
    except InputError as error:
        fitted, trouble = [], remarks.notice(_(error.message))
    step = revealed(session, 2)
    with picture:
        _picture(session, plane, fitted, truth, step)
    if step is not None:
        return
    with errors:
        html(
            session,
            "errors",
            trouble or comparison.errors([*fitted, *truth]),
            address=address(session),
        )
    notes = points.notes(plane) + [note for model in fitted for note in model.model.notes]
    text = [_words(session, panel, plane, fitted), remarks.notes(dict.fromkeys(notes))]
    html(session, f"{panel}-panel", text, partial(_act, session))
    if panel == "why" and plane.scene:
        gestures.slidable(session, "scene-sliders", sliders.for_all_classes(plane.scene))
    elif panel == "classes" and plane.scene:
        gestures.slidable(
            session, "class-sliders", sliders.for_class(plane.scene, session.chosen_class)
        )


def _fit(session: Session, plane: Plane, key: str) -> Fitted:
    return session.remember(Plane.fit, plane, key, session.lesson.options.variance)


def _picture(
    session: Session, plane: Plane, fitted: list[Fitted], truth: list[Judge], step: int | None
) -> None:
    lab = session.lesson.lab
    window = lab.window or plane.window
    if step is not None:  # the points, then the ellipses
        shown = replace(lab, shading="none", mistakes=False, probe=None, ellipses=step > 0)
        figure = plane_figure(plane, fitted, fitted, shown, Grid(window), lines=False)
        gestures.touchable(session, 0, plane, figure)
        return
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
    else:
        with st.grid(2, min_column_width=240, gap="xsmall"):
            for position, model in enumerate(fitted):
                with st.container():
                    html(session, f"name-{position}", comparison.model_name(model.key))
                    panel(position, [model])
    if lab.shading == "posterior" and fitted:
        whose = _(FAMILY[fitted[0].key].name) if lab.view == "overlay" else _("each model")
        st.caption(_("Shaded by {model}: darker past 75%, 90% and 99%.", model=whose))


def _words(session: Session, panel: str, plane: Plane, fitted: list[Fitted]) -> Node:
    lab = session.lesson.lab
    if not fitted or panel == "classes":
        return None
    if panel == "models":
        return comparison.chooser({key: _fit(session, plane, key) for key in FAMILY}, lab.models)
    if panel == "why":
        return _why(session, plane, fitted)
    if lab.probe:
        return comparison.probe(fitted, lab.probe)
    return p[_("Click anywhere on the plane to see each model's working for that point.")]


def _why(session: Session, plane: Plane, fitted: list[Fitted]) -> Node:
    if plane.scene and (key := preset_of(plane.scene)):
        sentence = _(PRESETS[key].notice)
    else:
        sentence = comparison.why(*(_fit(session, plane, key) for key in ("nb", "gda", "qda")))
    lab, keys = session.lesson.lab, []
    if lab.ellipses:
        keys.append(_("Thick lines are boundaries; thin ellipses are what each model believes."))
    if lab.shading == "disagreement" and len(fitted) > 1:
        keys.append(_("They disagree in the shaded area."))
    return [p(".why")[sentence], [p(".aside")[key] for key in keys]]


def _act(session: Session, action: Action) -> None:
    match action:
        case ["model", str(key)]:
            chosen = set(session.lesson.lab.models) ^ {key} or {key}  # one always stays
            controls.set_lab(session, "models", tuple(k for k in FAMILY if k in chosen))
        case ["unprobe"]:
            controls.set_lab(session, "probe", None)
            session.bench.panel = "why"
