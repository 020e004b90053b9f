"""Generated points, with the boundaries of Naive Bayes and GDA."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.figures.numbers import percent
from explorer.figures.plane import plane_figure
from explorer.locales import _
from explorer.models.classifier import Classifier
from explorer.models.gda import GDA
from explorer.models.plane import error
from explorer.models.scene import FRESH, FRESH_SIZE, TRAINING, Cloud
from explorer.ui import session as sessions
from explorer.ui.plot import plot
from explorer.ui.session import Session
from explorer.ui.widgets import bind


def show() -> None:
    session = sessions.current()
    scene = session.lesson.scene
    points, fresh = scene.draw(scene.size, TRAINING), scene.draw(FRESH_SIZE, FRESH)
    models: dict[str, Classifier] = {
        _("Naive Bayes"): GDA.fit(points, shared=False, diagonal=True),
        _("GDA"): GDA.fit(points),
    }
    picture, side = st.columns([3, 2])
    with picture:
        plot("plane", plane_figure(points, models), _("Points, and each model's boundary"))
    with side:
        for column, (name, model) in zip(st.columns(2), models.items(), strict=True):
            column.metric(_("{model}: error", model=name), percent(error(model, fresh)))
        st.write(_("Naive Bayes keeps its ellipses upright. GDA lets them tilt with the data."))
        _controls(session)


def _controls(session: Session) -> None:
    scene = session.lesson.scene
    first, second = scene.clouds
    values: list[float] = [
        *first.mean,
        *second.mean,
        first.spread[0],
        first.correlation,
        scene.size,
        scene.seed,
    ]

    def changed(i: int, value: float) -> None:
        a, b, c, d, spread, correlation, size, seed = values[:i] + [value] + values[i + 1 :]  # noqa: RUF005
        clouds = tuple(Cloud(mean, (spread, spread), correlation) for mean in [(a, b), (c, d)])
        session.update(scene=replace(scene, clouds=clouds, size=int(size), seed=int(seed)))

    means = [(_("mean") + f" {x} (y={k})", -4.0, 4.0, 0.1) for k in (0, 1) for x in ("x¹", "x²")]
    others = [(_("Spread"), 0.2, 3.0, 0.1), (_("Correlation"), -0.95, 0.95, 0.05)]
    others += [(_("Points"), 10.0, 1000.0, 10.0), (_("Seed"), 0.0, 99.0, 1.0)]
    with st.grid(2):
        for i, (label, low, high, step) in enumerate(means + others):
            binding = bind(session, f"scene-{i}", float(values[i]), partial(changed, i))
            st.slider(label, low, high, step=step, format="%g", **binding)
