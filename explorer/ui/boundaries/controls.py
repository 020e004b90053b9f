"""The controls of the Boundaries page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.figures import palette
from explorer.figures.charts import PENS
from explorer.lesson.boundaries import BoundarySettings, Panel, panels_of
from explorer.locales import Message, _
from explorer.models.plane.plane import Plane
from explorer.ui.controls import layout
from explorer.ui.controls.widgets import checkbox, switch
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session


def resample(session: Session, seed: int) -> None:
    session.change(BoundarySettings, scene=session.lesson.boundaries.scene.resampled(seed))


def toolbar(session: Session, plane: Plane) -> None:
    if not plane.scene or session.lesson.boundaries.view == "surfaces":
        return
    tools = {"probe": _("Select"), "add": _("Add"), "move": _("Move"), "erase": _("Erase")}
    hints = {
        "probe": _("Drag a ring to move a class, or a diamond to reshape it."),
        "add": _("Click to add a point. One far from its class pulls the fit."),
        "move": _("Drag a point, or press Enter to pick it up and put it down."),
        "erase": _("Click a point to erase it."),
    }

    tool = session.lesson.boundaries.tool

    def restore() -> None:
        scene = replace(session.lesson.boundaries.scene, added=(), erased=())
        change = partial(session.change, BoundarySettings, scene=scene)
        session.delete(Message("Deleted your edits to the points."), change)

    with st.container(horizontal=True, vertical_alignment="center", key="plane-tools"):
        switch(
            _("Tool"),
            tools,
            bind(session, "tool", tool, lambda new: session.change(BoundarySettings, tool=new)),
        )
        if tool == "add":
            class_picker(session, "added-class")
        if plane.scene.added or plane.scene.erased:
            st.button(_("Restore the points"), on_click=restore)
        another = partial(resample, session, plane.scene.seed + 1)
        st.button(_("New sample"), icon=":material/casino:", on_click=another)
    st.caption(hints[tool])


def section_picker(session: Session, plane: Plane) -> Panel:
    """Offer the plane's sections, and return the open one."""

    def picked(panel: Panel) -> None:
        session.change(BoundarySettings, panel=panel)

    titles = {
        "why": _("Overview"),
        "classes": _("Classes"),
        "models": _("Display") if plane.typed else _("Models"),
        "probe": _("Probe"),
        "equation": _("Equation"),
        "losses": _("Losses"),
        "learning": _("Learning curves"),
    }
    opened = session.lesson.boundaries.panel_on(plane)
    offered = {panel: titles[panel] for panel in panels_of(plane)}
    layout.section_picker(session, offered, opened, picked, name="plane")
    return opened


def surface_picker(session: Session) -> None:
    keys = session.lesson.boundaries.models
    binding = bind(
        session,
        "surface",
        session.lesson.boundaries.surface_shown,
        lambda new: session.change(BoundarySettings, surface=new),
    )
    switch(_("Models"), {key: _(PENS[key].name) for key in keys}, binding)


def variance_picker(session: Session) -> None:
    """Choose between the two models that there are in one dimension."""
    names = {"gda": _("One variance for all"), "nb": _("A variance for each class")}
    shown = session.lesson.boundaries.line_shown
    binding = bind(
        session, "line", shown, lambda new: session.change(BoundarySettings, surface=new)
    )
    switch(_("Models"), names, binding)


def class_picker(session: Session, name: str) -> None:
    def picked(k: int) -> None:
        session.change(BoundarySettings, chosen_class=k)

    settings = session.lesson.boundaries
    names = {k: f"{palette.glyph(k)} y={k}" for k in range(len(settings.scene.clouds))}
    switch(_("Class"), names, bind(session, name, settings.class_shown, picked))


def view_picker(session: Session, plane: Plane) -> None:
    views = {"overlay": _("Overlaid"), "apart": _("Side by side"), "surfaces": _("3-D surfaces")}
    view = session.lesson.boundaries.view
    if plane.typed:
        views = {"overlay": _("Plane"), "surfaces": views["surfaces"]}
    switch(
        _("View"),
        views,
        bind(
            session,
            "view-lab",
            view if view in views else "overlay",
            lambda new: session.change(BoundarySettings, view=new),
        ),
    )


def display(session: Session, plane: Plane) -> None:
    """Draw the controls for what a flat picture shows besides the boundaries."""
    if session.lesson.boundaries.view == "surfaces":
        return
    shadings = {
        "none": _("No shading"),
        "disagreement": _("Decision") if plane.typed else _("Disagreement"),
        "posterior": _("Posterior"),
    }
    switch(
        _("Shading"),
        shadings,
        bind(
            session,
            "shading-lab",
            session.lesson.boundaries.shading,
            lambda new: session.change(BoundarySettings, shading=new),
        ),
        width="stretch",
    )

    def toggle(label: str, name: str, shown: bool, change: Callable[[bool], None]) -> None:
        checkbox(label, bind(session, name, shown, change))

    settings, change = session.lesson.boundaries, session.change
    with st.container(horizontal=True, gap="small"):
        toggle(
            _("Ellipses"),
            "ellipses",
            settings.ellipses,
            lambda on: change(BoundarySettings, ellipses=on),
        )
        if plane.typed:
            return
        toggle(
            _("Circle misclassified points"),
            "rings",
            settings.mistakes,
            lambda on: change(BoundarySettings, mistakes=on),
        )
        toggle(
            _("Logistic regression"),
            "logistic",
            settings.logistic,
            lambda on: change(BoundarySettings, logistic=on),
        )
        if plane.scene:
            toggle(
                _("True boundary"),
                "truth",
                settings.truth,
                lambda on: change(BoundarySettings, truth=on),
            )
