"""Clicks, drags and keys on the plane. The browser reports positions; every fit happens here."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from explorer.lesson.boundaries import BoundarySettings
from explorer.models.plane.plane import SCENE_WINDOW, Plane, Window
from explorer.models.plane.scene import MOST_POINTS, Cloud, Point, Scene
from explorer.ui.boundaries import sliders
from explorer.ui.session import Session

ZOOMS = (1 / 40, 20)


@dataclass(frozen=True)
class Gesture:
    verb: Literal[
        "probe", "in", "out", "home", "pan", "slide", "mean", "tip", "add", "move", "erase"
    ]
    target: Any  # a slider's name, a class, or a point
    stroke: str  # the same all through a drag
    at: Point
    window: Window = SCENE_WINDOW


read = TypeAdapter(Gesture).validate_json


@dataclass
class Drag:
    stroke: str = ""
    scene: Scene = field(default_factory=Scene)  # in which the stroke began


def apply(session: Session, gesture: Gesture, plane: Plane) -> None:
    if gesture.verb == "probe":
        session.change(BoundarySettings, probe=gesture.at, panel="probe")
    elif gesture.verb in ("in", "out", "home", "pan"):
        session.change(BoundarySettings, window=_window(gesture, plane.window))
    else:
        # Each report of a drag starts again from the scene in which the drag began.
        settings, drag = session.lesson.boundaries, session.view(Drag)
        if drag.stroke != gesture.stroke:
            drag.stroke, drag.scene = gesture.stroke, settings.scene
        session.change(BoundarySettings, scene=_changed(drag.scene, gesture, settings.class_shown))


def _changed(scene: Scene, gesture: Gesture, k: int) -> Scene:
    """`k` is the chosen class."""
    verb, target, at = gesture.verb, gesture.target, gesture.at
    if verb == "slide":
        slider = (sliders.for_all_classes(scene) | sliders.for_class(scene, k))[target]
        return slider.moved(min(max(at[0], slider.steps[0]), slider.steps[1]))
    if verb in ("mean", "tip") and target < len(scene.clouds):
        moved = Cloud.with_mean if verb == "mean" else Cloud.with_tip
        return scene.with_cloud(target, moved(scene.clouds[target], at))
    if verb == "add" and len(scene.added) < MOST_POINTS:
        return scene.with_point(k, at)
    if verb in ("move", "erase"):
        x, y = scene.points()
        # By its place and not its number, which an earlier erasure may have changed.
        for position in (abs(x - target).sum(axis=1) < 1e-9).nonzero()[0][:1].tolist():
            erased = scene.without_point(position)
            return erased.with_point(int(y[position]), at) if verb == "move" else erased
    return scene


def _window(gesture: Gesture, home: Window) -> Window | None:
    if gesture.verb == "home":
        return None
    left, right, bottom, top = gesture.window
    factor = {"in": 1 / 1.5, "out": 1.5, "pan": 1}[gesture.verb]
    zoom = factor * (right - left) / (home[1] - home[0])
    if not ZOOMS[0] < zoom < ZOOMS[1]:
        factor = 1
    x, y = gesture.at
    dx, dy = factor * (right - left) / 2, factor * (top - bottom) / 2
    return x - dx, x + dx, y - dy, y + dy
