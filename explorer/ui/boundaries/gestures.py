"""Clicks, drags and keys on the plane. The browser reports positions; every fit happens here."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter

from explorer.models.plane.plane import SCENE_WINDOW, Window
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


def apply(session: Session, gesture: Gesture) -> None:
    bench, verb, at = session.bench, gesture.verb, gesture.at
    if verb == "probe":
        session.change("lab", probe=at)
        bench.panel = "probe"
    elif verb in ("in", "out", "home", "pan"):
        session.change("lab", window=_window(session, verb, at, gesture.window))
    else:
        # Each report of a drag starts again from the scene in which the drag began.
        if bench.drag is None or bench.drag[0] != gesture.stroke:
            bench.drag = gesture.stroke, session.lesson.scene
        scene = bench.drag[1]
        session.update(scene=_changed(scene, gesture, bench.class_in(scene)))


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


def _window(session: Session, verb: str, centre: Point, shown: Window) -> Window | None:
    if verb == "home":
        return None
    level = session.bench.zoom if session.lesson.lab.window else 1.0
    factor = {"in": 1 / 1.5, "out": 1.5, "pan": 1}[verb]
    factor = factor if ZOOMS[0] < level * factor < ZOOMS[1] else 1
    session.bench.zoom = level * factor
    (x, y), dx, dy = centre, (shown[1] - shown[0]) * factor / 2, (shown[3] - shown[2]) * factor / 2
    return x - dx, x + dx, y - dy, y + dy
