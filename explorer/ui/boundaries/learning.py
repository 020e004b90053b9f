"""When does naive win? The learning curve, run on request."""

from dataclasses import astuple, dataclass, replace
from zlib import crc32

import numpy as np
import streamlit as st

from explorer.lesson.boundaries import BoundarySettings
from explorer.locales import _
from explorer.models.plane.learning import REPEATS, Curves, learning_curves
from explorer.models.plane.scene import Scene
from explorer.ui.boundaries.figures.learning import learning_figure, who_wins
from explorer.ui.controls.plot import plot
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.workers import elsewhere
from explorer.ui.session import Session


@dataclass
class DrawnCurves:
    question: int | None = None  # a checksum of the settings that they are for
    curves: Curves | None = None


def learning_curve(session: Session) -> None:
    settings, drawn = session.lesson.boundaries, session.view(DrawnCurves)
    scene = replace(settings.scene, size=10, added=(), erased=())
    asked = scene, settings.models, settings.dimensions
    question = _checksum(*asked)
    st.session_state.setdefault("learning", settings.curves_for == question)
    section = st.expander(_("When does naive win?"), key="learning", on_change="rerun")
    if not section.open:
        return
    with section:
        st.write(
            _(
                "Each model is trained on {repeats} samples of each size from this scene. Features "
                "beyond the first two are pure noise: they tell nothing, but their parameters "
                "must be estimated, and a simple model has fewer.",
                repeats=REPEATS,
            )
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            binding = bind(
                session,
                "dimensions",
                settings.dimensions,
                lambda new: session.change(BoundarySettings, dimensions=new),
            )
            st.slider(_("Number of features"), 2, 50, width=320, **binding)
            st.button(
                _("Draw the learning curves"),
                type="primary",
                on_click=lambda: session.change(BoundarySettings, curves_for=question),
            )
        bar = st.empty()
        if settings.curves_for == question != drawn.question:
            bar.progress(0.0)
            drawn.curves = learning_curves(*asked, bar.progress, elsewhere)
            drawn.question = question
            bar.empty()
        curves = drawn.curves
        if curves is None:
            return
        if drawn.question != question:
            st.warning(_("These curves are for earlier settings. Draw them again."))
        st.write(who_wins(curves))
        plot("curves", learning_figure(curves), who_wins(curves))
        st.caption(_("A line is the mean error; its band holds the middle 80% of the samples."))


def _checksum(scene: Scene, models: tuple[str, ...], dimensions: int) -> int:
    clouds = [np.hstack(astuple(cloud)) for cloud in scene.clouds]
    figures = np.hstack([*clouds, scene.seed, dimensions]).astype(float)
    return crc32(repr((figures.tolist(), models)).encode())
