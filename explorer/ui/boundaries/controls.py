"""The controls of the Boundaries page."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.figures import palette
from explorer.figures.charts import PENS
from explorer.locales import _
from explorer.models.plane import Fitted, Plane
from explorer.models.presets import PRESETS, preset_of
from explorer.models.scene import MOST_SEED
from explorer.ui.session import Session
from explorer.ui.widgets import bind, switch

CUSTOM = "custom"


def set_lab(session: Session, name: str, value: Any) -> None:
    session.update(lab=replace(session.lesson.lab, **{name: value}))


def heading(session: Session, plane: Plane) -> None:
    if not plane.scene:
        return

    def picked(key: str) -> None:
        if not preset_of(session.lesson.scene):
            session.bench.own_scene = session.lesson.scene
        if key == CUSTOM and session.bench.own_scene:
            session.update(scene=session.bench.own_scene)
        elif preset := PRESETS.get(key):
            lab = replace(session.lesson.lab, models=preset.models, truth=preset.truth, window=None)
            session.update(scene=preset.scene, lab=replace(lab, probe=None))
            session.bench.panel = "why"

    def resample() -> None:
        session.update(scene=session.lesson.scene.resampled(session.lesson.scene.seed + 1))

    current = preset_of(plane.scene) or CUSTOM
    titles = {key: _(preset.title) for key, preset in PRESETS.items()}
    titles |= {CUSTOM: _("Your own scene")} if current == CUSTOM or session.bench.own_scene else {}
    with st.container(horizontal=True, wrap=False, key="scenes"):
        st.selectbox(
            _("Scene"),
            list(titles),
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            filter_mode=None,
            **bind(session, "preset", current, picked),
        )
        st.button(_("New sample"), icon=":material/casino:", on_click=resample)


def panel_picker(session: Session, plane: Plane) -> str:
    names = {"why": _("Why"), "classes": _("Classes"), "models": _("Models"), "probe": _("Probe")}
    if not plane.scene:
        del names["classes"]
    panel = session.bench.panel if session.bench.panel in names else "why"
    switch(
        session,
        "panel",
        _("Panel"),
        names,
        panel,
        partial(setattr, session.bench, "panel"),
        width="stretch",
    )
    return panel


def surface_picker(session: Session, fitted: list[Fitted]) -> Fitted:
    by_key = {model.key: model for model in fitted}
    key = session.bench.surface if session.bench.surface in by_key else fitted[0].key
    names = {key: _(PENS[key].name) for key in by_key}
    switch(session, "surface", _("Models"), names, key, partial(setattr, session.bench, "surface"))
    return by_key[key]


def seed_picker(session: Session) -> None:
    def picked(seed: int) -> None:
        session.update(scene=session.lesson.scene.resampled(seed))

    seeded = bind(session, "seed", session.lesson.scene.seed, picked)
    st.number_input(_("Seed"), 0, MOST_SEED, width=180, **seeded)


def class_picker(session: Session, name: str) -> None:
    count, chosen = len(session.lesson.scene.clouds), session.chosen_class
    names = {k: f"{palette.glyph(k)} y={k}" for k in range(count)}
    switch(
        session, name, _("Class"), names, chosen, partial(setattr, session.bench, "chosen_class")
    )


def display(session: Session, plane: Plane) -> None:
    lab = session.lesson.lab
    views = {"overlay": _("Overlaid"), "apart": _("Side by side"), "surfaces": _("3-D surfaces")}
    switch(
        session,
        "view",
        _("View"),
        views,
        lab.view,
        partial(set_lab, session, "view"),
        width="stretch",
    )
    if lab.view == "surfaces":
        return
    shadings = {
        "none": _("No shading"),
        "disagreement": _("Disagreement"),
        "posterior": _("Posterior"),
    }
    switch(
        session,
        "shading",
        _("Shading"),
        shadings,
        lab.shading,
        partial(set_lab, session, "shading"),
        width="stretch",
    )
    toggles = {"ellipses": _("Ellipses"), "mistakes": _("Ring the mistakes")}
    toggles |= {"truth": _("True boundary")} if plane.scene else {}
    with st.container(horizontal=True, gap="small"):
        for name, label in toggles.items():
            st.checkbox(
                label, **bind(session, name, getattr(lab, name), partial(set_lab, session, name))
            )
