"""The plane in its three views: overlaid, side by side, and as surfaces."""

from dataclasses import replace

import streamlit as st

from explorer.figures import comparison
from explorer.figures.plane import plane_figure
from explorer.figures.surfaces import surfaces
from explorer.locales import _
from explorer.models.family import FAMILY
from explorer.models.plane import Fitted, Judge, Plane
from explorer.models.regions import Grid
from explorer.ui.boundaries import controls, gestures
from explorer.ui.components import html
from explorer.ui.plot import plot
from explorer.ui.session import Session


def so_far(session: Session, plane: Plane, fitted: list[Fitted], step: int) -> None:
    """While presenting: the points, then the ellipses."""
    lab = replace(session.lesson.lab, shading="none", mistakes=False, probe=None, ellipses=step > 0)
    figure = plane_figure(plane, fitted, fitted, lab, Grid(lab.window or plane.window), lines=False)
    gestures.touchable(session, 0, plane, figure)


def whole(session: Session, plane: Plane, fitted: list[Fitted], truth: list[Judge]) -> None:
    lab = session.lesson.lab
    window = lab.window or plane.window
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
