"""When does naive win? The learning curve, run on request."""

from dataclasses import astuple, dataclass
from zlib import crc32

import numpy as np
import streamlit as st

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.plane import losses_for
from explorer.locales import _
from explorer.models.plane.learning import REPEATS, Curves, held_out, learning_curves, sizes_for
from explorer.models.plane.plane import Plane
from explorer.ui.boundaries import points
from explorer.ui.boundaries.figures.learning import learning_figure, who_wins
from explorer.ui.controls.plot import plot
from explorer.ui.controls.widgets import slider
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import notice
from explorer.ui.runtime.workers import elsewhere
from explorer.ui.session import Session, TableView


@dataclass
class DrawnCurves(TableView):
    question: int | None = None  # a checksum of the points and settings that they are for
    curves: Curves | None = None
    own_data: bool = False


def learning_curve(session: Session, plane: Plane) -> None:
    settings = session.lesson.boundaries
    question = _checksum(plane, settings.models, settings.dimensions)
    st.session_state.setdefault("learning", settings.curves_for == question)
    section = st.expander(_("When does naive win?"), key="learning", on_change="rerun")
    if not section.open:
        return
    with section:
        try:
            sizes_for(plane)
            if plane.data:
                points.fit(session, plane, "nb")  # so that a table that cannot be fitted says why
            st.write(_method(plane))
            if _leaves_out(session.lesson, plane):
                st.caption(_("These curves leave out any losses, chosen prior and row weights."))
            _controls(session, question)
            _curves(session, plane, question)
        except InputError as error:
            notice(session, "no-curves", error.message, tone="change")


def _leaves_out(lesson: Lesson, plane: Plane) -> bool:
    has_own_prior = plane.data and lesson.options.prior != "counted"
    return bool(losses_for(lesson, plane) or has_own_prior or plane.weights is not None)


def _method(plane: Plane) -> str:
    if plane.scene:
        samples = _(
            "Each model is trained on {repeats} samples of each size from this scene.",
            repeats=REPEATS,
        )
    else:
        samples = _(
            "Each model is trained on {repeats} samples of each size from this table's two "
            "columns, and tested each time on {count:,} other rows.",
            repeats=REPEATS,
            count=held_out(plane),
        )
    noise = _(
        "Features beyond the first two are pure noise: they tell nothing, but their parameters "
        "must be estimated, and a simple model has fewer."
    )
    return f"{samples} {noise}"


def _controls(session: Session, question: int) -> None:
    def resize(dimensions: int) -> None:
        session.change(BoundarySettings, dimensions=dimensions)

    def ask() -> None:
        session.change(BoundarySettings, curves_for=question)

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        binding = bind(session, "dimensions", session.lesson.boundaries.dimensions, resize)
        slider(_("Number of features"), 2, 50, binding, width=320)
        st.button(_("Draw the learning curves"), type="primary", on_click=ask)


def _curves(session: Session, plane: Plane, question: int) -> None:
    settings = session.lesson.boundaries
    drawn = session.view(DrawnCurves)
    bar = st.empty()
    if settings.curves_for == question and drawn.question != question:
        bar.progress(0.0)
        drawn.curves = learning_curves(
            plane, settings.models, settings.dimensions, bar.progress, elsewhere
        )
        drawn.question = question
        drawn.own_data = settings.own_data
        bar.empty()
    if drawn.curves is None or drawn.own_data != settings.own_data:
        return
    if drawn.question != question:
        st.warning(_("These curves are for earlier settings. Draw them again."))
    verdict = who_wins(drawn.curves)
    st.write(verdict)
    plot("curves", learning_figure(drawn.curves, settings.own_data), verdict)
    st.caption(
        _(
            "A line is the mean error; its band holds the middle 80% of the samples. To win is to "
            "lead by half a percentage point or more, and by more than the luck of the samples."
        )
    )


def _checksum(plane: Plane, models: tuple[str, ...], dimensions: int) -> int:
    """Sum up all that the curves depend on, by its contents, so that a link gives the same sum."""
    if plane.scene:
        clouds = [np.hstack(astuple(cloud)) for cloud in plane.scene.clouds]
        figures = np.hstack([*clouds, plane.scene.seed, dimensions])
    else:
        figures = np.array([plane.checksum, dimensions])
    return crc32(repr((figures.astype(float).tolist(), models)).encode())
