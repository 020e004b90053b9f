"""The controls of the Boundaries page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.figures import palette
from explorer.figures.charts import PENS
from explorer.locales import _
from explorer.models import scene as scenes
from explorer.models.plane import Fitted, Plane
from explorer.models.presets import PRESETS, preset_of
from explorer.models.scene import Cloud, Scene
from explorer.ui.session import Session
from explorer.ui.widgets import bind, switch

CUSTOM = "custom"


def set_lab(session: Session, name: str, value: Any) -> None:
    session.update(lab=replace(session.lesson.lab, **{name: value}))


def heading(session: Session, plane: Plane) -> None:
    if not plane.scene:
        return

    def picked(key: str) -> None:
        if preset := PRESETS.get(key):
            lab = replace(session.lesson.lab, models=preset.models, truth=preset.truth, window=None)
            session.update(scene=preset.scene, lab=replace(lab, probe=None))
            session.bench.panel = "why"

    def resample() -> None:
        session.update(scene=session.lesson.scene.resampled(session.lesson.scene.seed + 1))

    current = preset_of(plane.scene) or CUSTOM
    titles = {key: _(preset.title) for key, preset in PRESETS.items()}
    titles |= {CUSTOM: _("Your own scene")} if current == CUSTOM else {}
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


def _slider(
    session: Session,
    name: str,
    label: str,
    value: float,
    steps: tuple[float, float, float],
    change: Callable[[Scene, Any], Scene],
) -> None:
    def moved(new: float) -> None:
        session.update(scene=change(session.lesson.scene, new))

    low, high, step = steps
    binding = bind(session, name, type(step)(value), moved)
    st.slider(label, low, high, step=step, format="%g", **binding)


def shape(session: Session) -> None:
    """The few controls of the first screen. Each acts on every class."""

    def for_all(scene: Scene, **parts: Any) -> Scene:
        return replace(scene, clouds=tuple(replace(cloud, **parts) for cloud in scene.clouds))

    scene, r = session.lesson.scene, scenes.CORRELATION
    slider, first = partial(_slider, session), scene.clouds[0]
    slider(
        "correlation",
        _("Correlation"),
        first.correlation,
        (-r, r, 0.01),
        lambda s, v: for_all(s, correlation=v),
    )
    slider(
        "spread",
        _("Spread"),
        first.spread[0],
        (*scenes.SPREADS, 0.05),
        lambda s, v: for_all(s, spread=(v, v)),
    )
    slider(
        "size",
        _("Points"),
        scene.size,
        (10, scenes.MOST_POINTS, 10),
        lambda s, v: replace(s, size=v),
    )


def classes(session: Session) -> None:
    scene, slider = session.lesson.scene, partial(_slider, session)
    k = class_picker(session, "edited-class")
    cloud, r = scene.clouds[k], scenes.CORRELATION

    def setting(part: str, axis: int | None = None) -> Callable[[Scene, float], Scene]:
        def change(scene: Scene, value: float) -> Scene:
            old: Cloud = scene.clouds[k]
            new: Any = value
            if axis is not None:
                new = (
                    (value, getattr(old, part)[1]) if axis == 0 else (getattr(old, part)[0], value)
                )
            return scene.with_cloud(k, replace(old, **{part: new}))

        return change

    reach, shares = (
        (-scenes.REACH, scenes.REACH, 0.05),
        (scenes.LEAST_SHARE, 1 - scenes.LEAST_SHARE, 0.01),
    )
    with st.grid(2, min_column_width=140, gap=("xxsmall", "medium")):
        for j, x in enumerate(["x¹", "x²"]):
            slider(f"mean-{k}-{j}", _("Mean of {x}", x=x), cloud.mean[j], reach, setting("mean", j))
        for j, x in enumerate(["x¹", "x²"]):
            label = _("Spread of {x}", x=x)
            slider(
                f"spread-{k}-{j}",
                label,
                cloud.spread[j],
                (*scenes.SPREADS, 0.05),
                setting("spread", j),
            )
        slider(
            f"correlation-{k}",
            _("Correlation"),
            cloud.correlation,
            (-r, r, 0.01),
            setting("correlation"),
        )
        share = max(cloud.share, scenes.LEAST_SHARE)
        slider(
            f"share-{k}", _("Share of the points"), share, shares, lambda s, v: s.with_share(k, v)
        )
        slider(
            "classes",
            _("Number of classes"),
            len(scene.clouds),
            (2, scenes.MOST_CLASSES, 1),
            Scene.with_classes,
        )
        seeded = bind(
            session,
            "seed",
            scene.seed,
            lambda seed: session.update(scene=session.lesson.scene.resampled(seed)),
        )
        st.number_input(_("Seed"), 0, scenes.MOST_SEED, **seeded)


def class_picker(session: Session, name: str) -> int:
    count = len(session.lesson.scene.clouds)
    chosen = min(session.bench.chosen_class, count - 1)
    names = {k: f"{palette.glyph(k)} y={k}" for k in range(count)}
    switch(
        session, name, _("Class"), names, chosen, partial(setattr, session.bench, "chosen_class")
    )
    return chosen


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
    if lab.shading == "posterior":
        whose = _(PENS[lab.models[0]].name) if lab.view == "overlay" else _("each model")
        st.caption(_("Shaded by {model}: darker past 75%, 90% and 99%.", model=whose))
    toggles = {"ellipses": _("Ellipses"), "mistakes": _("Ring the mistakes")}
    toggles |= {"truth": _("True boundary")} if plane.scene else {}
    with st.container(horizontal=True, gap="small"):
        for name, label in toggles.items():
            st.checkbox(
                label, **bind(session, name, getattr(lab, name), partial(set_lab, session, name))
            )
