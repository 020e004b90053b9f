"""The learning curves, computed on request, which show when Naive Bayes beats the other models."""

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
from explorer.ui.runtime.workers import run_short_job
from explorer.ui.session import Session, TableView

MOST_NOISE = 48


@dataclass
class _CachedCurves(TableView):
    checksum: int | None = None  # of the points and settings that the curves are for
    curves: Curves | None = None
    own_data: bool = False


def section(session: Session, plane: Plane) -> None:
    """Draw the section, which says what it will do, and computes only when it is asked to."""
    settings = session.lesson.boundaries
    checksum = _checksum(plane, settings.models, 2 + settings.noise_features)
    try:
        sizes_for(plane)
        if plane.data:
            points.fit(session, plane, "nb")  # so that a table that cannot be fitted says why
        question = _("When does Naive Bayes win?")
        st.write(f"**{question}** {_method_text(plane)}")
        st.write(_noise_text(settings.noise_features))
        if _ignores_settings(session.lesson, plane):
            st.caption(_("These curves leave out any losses, chosen prior and row weights."))
        _controls(session, checksum)
        _curves(session, plane, checksum)
    except InputError as error:
        notice(session, "no-curves", error.message, tone="change")


def _ignores_settings(lesson: Lesson, plane: Plane) -> bool:
    """Return whether the lesson has losses, a chosen prior or weights, which the curves ignore."""
    has_own_prior = plane.data and lesson.options.prior != "counted"
    return bool(losses_for(lesson, plane) or has_own_prior or plane.weights is not None)


def _method_text(plane: Plane) -> str:
    if plane.scene:
        return _("Each model is trained on {repeats} new samples of each size.", repeats=REPEATS)
    return _(
        "Each model is trained on {repeats} samples of each size from this table's two "
        "columns, and tested each time on {count:,} other rows.",
        repeats=REPEATS,
        count=held_out(plane),
    )


def _noise_text(count: int) -> str:
    if not count:
        return _("No noise is added: the models see only the two features in the picture.")
    return _(
        "Features of pure noise will be added to the two in the picture: {count}. They tell "
        "nothing, but their parameters must be estimated, and a simple model has fewer.",
        count=count,
    )


def _controls(session: Session, checksum: int) -> None:
    def resize(count: int) -> None:
        session.change(Lesson, boundaries=session.lesson.boundaries.with_noise_features(count))

    def ask() -> None:
        session.change(BoundarySettings, curves_for=checksum)

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        binding = bind(session, "noise", session.lesson.boundaries.noise_features, resize)
        slider(_("Noise features to add"), 0, MOST_NOISE, binding)
        st.button(_("Draw the learning curves"), type="primary", on_click=ask)


def _curves(session: Session, plane: Plane, checksum: int) -> None:
    """Draw the curves, after computing them if they were requested for these settings."""
    settings = session.lesson.boundaries
    cached = session.view(_CachedCurves)
    bar = st.empty()
    if settings.curves_for == checksum and cached.checksum != checksum:
        bar.progress(0.0)
        cached.curves = learning_curves(
            plane, settings.models, 2 + settings.noise_features, bar.progress, run_short_job
        )
        cached.checksum = checksum
        cached.own_data = settings.own_data
        bar.empty()
    if cached.curves is None or cached.own_data != settings.own_data:
        return
    if cached.checksum != checksum:
        st.warning(_("These curves are for earlier settings. Draw them again."))
    verdict = who_wins(cached.curves)
    st.write(verdict)
    plot("curves", learning_figure(cached.curves, settings.own_data), verdict)
    st.caption(
        _(
            "A line is the mean error; its band holds the middle 80% of the samples. To win is to "
            "lead by half a percentage point or more, and by more than the luck of the samples."
        )
    )


def _checksum(plane: Plane, models: tuple[str, ...], dimensions: int) -> int:
    """Return a checksum of all that the curves depend on, which is the same in any session."""
    if plane.scene:
        clouds = [np.hstack(astuple(cloud)) for cloud in plane.scene.clouds]
        figures = np.hstack([*clouds, plane.scene.seed, dimensions])
    else:
        figures = np.array([plane.checksum, dimensions])
    return crc32(repr((figures.astype(float).tolist(), models)).encode())
