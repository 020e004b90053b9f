"""The controls of the Boundaries page."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.figures import palette
from explorer.figures.charts import PENS
from explorer.locales import _
from explorer.models.plane.plane import Plane
from explorer.models.plane.presets import PRESETS, preset_of
from explorer.ui.controls.widgets import held, menu, setting, switch
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session

CUSTOM = "custom"


def resample(session: Session, seed: int) -> None:
    session.update(scene=session.lesson.scene.resampled(seed))


def scene_picker(session: Session, plane: Plane) -> None:
    if not plane.scene:
        return
    current = preset_of(plane.scene) or CUSTOM
    titles = {key: _(preset.title) for key, preset in PRESETS.items()}
    if current == CUSTOM or session.bench.own_scene:
        titles[CUSTOM] = _("Your own scene")
    with st.container(horizontal=True, wrap=False, key="scenes"):
        binding = bind(session, "preset", current, partial(_take_scene, session))
        menu(_("Scene"), titles, binding, labelled=False)
        another = partial(resample, session, plane.scene.seed + 1)
        st.button(_("New sample"), icon=":material/casino:", on_click=another)


def _take_scene(session: Session, key: str) -> None:
    if not preset_of(session.lesson.scene):
        session.bench.own_scene = session.lesson.scene
    if key == CUSTOM and session.bench.own_scene:
        session.update(scene=session.bench.own_scene)
    elif preset := PRESETS.get(key):
        session.update(scene=preset.scene)
        session.change("lab", models=preset.models, truth=preset.truth, window=None, probe=None)
        session.bench.panel = "why"


def toolbar(session: Session, plane: Plane) -> None:
    if not plane.scene or session.lesson.lab.view == "surfaces":
        return
    tools = {"probe": _("Probe"), "add": _("Add"), "move": _("Move"), "erase": _("Erase")}
    hints = {
        "probe": _("Click to probe. Drag a ring to move a class, or a diamond to reshape it."),
        "add": _("Click to add a point. One far from its class pulls the fit."),
        "move": _("Drag a point, or press Enter to pick it up and put it down."),
        "erase": _("Click a point to erase it."),
    }

    def restore() -> None:
        session.update(scene=replace(session.lesson.scene, added=(), erased=()))

    with st.container(horizontal=True, vertical_alignment="center", key="plane-tools"):
        switch(_("Tool"), tools, held(session, session.bench, "tool"))
        if session.bench.tool == "add":
            class_picker(session, "added-class")
        if plane.scene.added or plane.scene.erased:
            st.button(_("Restore the points"), on_click=restore)
    st.caption(hints[session.bench.tool])


def panel_picker(session: Session, plane: Plane) -> str:
    names = {"why": _("Why"), "classes": _("Classes"), "models": _("Models"), "probe": _("Probe")}
    if not plane.scene:
        del names["classes"]
    panel = session.bench.panel_for(plane)
    switch(_("Panel"), names, held(session, session.bench, "panel", panel), width="stretch")
    return panel


def surface_picker(session: Session) -> None:
    keys = session.lesson.lab.models
    binding = held(session, session.bench, "surface", session.bench.surface_among(keys))
    switch(_("Models"), {key: _(PENS[key].name) for key in keys}, binding)


def class_picker(session: Session, name: str) -> None:
    bench, scene = session.bench, session.lesson.scene
    names = {k: f"{palette.glyph(k)} y={k}" for k in range(len(scene.clouds))}
    picked = partial(setattr, bench, "chosen_class")
    switch(_("Class"), names, bind(session, name, bench.class_in(scene), picked))


def display(session: Session, plane: Plane) -> None:
    views = {"overlay": _("Overlaid"), "apart": _("Side by side"), "surfaces": _("3-D surfaces")}
    switch(_("View"), views, setting(session, "lab", "view"), width="stretch")
    if session.lesson.lab.view == "surfaces":
        return
    shadings = {
        "none": _("No shading"),
        "disagreement": _("Disagreement"),
        "posterior": _("Posterior"),
    }
    switch(_("Shading"), shadings, setting(session, "lab", "shading"), width="stretch")
    toggles = {"ellipses": _("Ellipses"), "mistakes": _("Ring the mistakes")}
    toggles |= {"truth": _("True boundary")} if plane.scene else {}
    with st.container(horizontal=True, gap="small"):
        for name, label in toggles.items():
            st.checkbox(label, **setting(session, "lab", name))
