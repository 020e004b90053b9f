"""Clicks, drags and keys on the plane. The browser reports positions; every fit happens here."""

from typing import Any

import streamlit as st

from explorer.figures import palette
from explorer.figures.charts import Figure
from explorer.figures.plane import axis_names, legend
from explorer.locales import _
from explorer.models.family import FAMILY
from explorer.models.plane import Plane, Window
from explorer.models.scene import MOST_POINTS, Cloud, Point, Scene
from explorer.ui.boundaries import sliders
from explorer.ui.components import component
from explorer.ui.plot import drawing
from explorer.ui.session import Session

ZOOMS = (1 / 40, 20)
SENDERS = ["scene-sliders", "class-sliders", *(f"plane-{j}" for j in range(len(FAMILY)))]


def touchable(session: Session, position: int, plane: Plane, figure: Figure) -> None:
    across, up = axis_names(plane)
    alt = _(
        "Points by {across} and {up}, with each model's boundary. Arrow keys move a cursor, and "
        "Enter uses the tool there.",
        across=across,
        up=up,
    )
    tool = session.bench.tool if plane.scene else "probe"
    data = {
        **drawing(figure, alt),
        "done": session.bench.gestures_done,
        "tool": tool,
        "legend": str(legend(plane)) if session.lesson.lab.view == "overlay" else "",
        "probe": session.lesson.lab.probe,
        "handles": _handles(plane.scene) if plane.scene and tool == "probe" else [],
        "points": plane.x.tolist() if tool in ("move", "erase") else [],
        "zooms": {"in": _("Zoom in"), "out": _("Zoom out"), "home": _("Reset the view")},
    }
    mount = component("plane", "figure", "outbox")
    mount(key=f"plane-{position}", data=data, on_gesture_change=lambda: None)


def slidable(session: Session, key: str, shown: dict[str, sliders.Slider]) -> None:
    listed = [
        {"name": name, "label": slider.label, "value": slider.value, "steps": slider.steps}
        for name, slider in shown.items()
    ]
    data = {"sliders": listed, "done": session.bench.gestures_done}
    component("sliders", "outbox")(key=key, data=data, on_gesture_change=lambda: None)


def _handles(scene: Scene) -> list[dict[str, object]]:
    return [
        {"verb": verb, "target": k, "at": at, "label": label, "colour": palette.colour(k)}
        for k, cloud in enumerate(scene.clouds)
        for verb, at, label in [
            ("mean", cloud.mean, _("Move class {label}", label=k)),
            ("tip", cloud.tip, _("Stretch and turn class {label}", label=k)),
        ]
    ]


def take(session: Session) -> None:
    for key in SENDERS:
        gesture = (st.session_state.get(key) or {}).get("gesture")
        if gesture and gesture["number"] > session.bench.gestures_done:
            session.bench.gestures_done = gesture["number"]
            apply(session, gesture)


def apply(session: Session, gesture: dict[str, Any]) -> None:
    bench, verb, target = session.bench, gesture["verb"], gesture["target"]
    at: Point = (gesture["at"][0], gesture["at"][1])
    if verb == "probe":
        session.change("lab", probe=at)
        bench.panel = "probe"
    elif verb in ("in", "out", "home", "pan"):
        session.change("lab", window=_window(session, verb, at, gesture["window"]))
    else:
        # Each report of a drag starts again from the scene in which the drag began.
        if bench.drag is None or bench.drag[0] != gesture["stroke"]:
            bench.drag = gesture["stroke"], session.lesson.scene
        scene, k = bench.drag[1], bench.class_in(bench.drag[1])
        if verb == "slide":
            slider = (sliders.for_all_classes(scene) | sliders.for_class(scene, k))[target]
            session.update(scene=slider.moved(min(max(at[0], slider.steps[0]), slider.steps[1])))
        else:
            session.update(scene=_changed(scene, verb, k if verb == "add" else target, at))


def _changed(scene: Scene, verb: str, target: Any, at: Point) -> Scene:
    if verb in ("mean", "tip") and target < len(scene.clouds):
        moved = Cloud.with_mean if verb == "mean" else Cloud.with_tip
        return scene.with_cloud(target, moved(scene.clouds[target], at))
    if verb == "add" and len(scene.added) < MOST_POINTS:
        return scene.with_point(target, at)
    if verb in ("move", "erase"):
        x, y = scene.points()
        # By its place and not its number, which an earlier erasure may have changed.
        for position in (abs(x - target).sum(axis=1) < 1e-9).nonzero()[0][:1].tolist():
            erased = scene.without_point(position)
            return erased.with_point(int(y[position]), at) if verb == "move" else erased
    return scene


def _window(session: Session, verb: str, centre: Point, shown: Window) -> Window | None:
    if verb == "home":
        return None
    level = session.bench.zoom if session.lesson.lab.window else 1.0
    factor = {"in": 1 / 1.5, "out": 1.5, "pan": 1}[verb]
    factor = factor if ZOOMS[0] < level * factor < ZOOMS[1] else 1
    session.bench.zoom = level * factor
    (x, y), dx, dy = centre, (shown[1] - shown[0]) * factor / 2, (shown[3] - shown[2]) * factor / 2
    return x - dx, x + dx, y - dy, y + dy
