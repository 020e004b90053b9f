"""Clicks, drags and keys on the plane. The browser reports positions; every fit happens here."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

import numpy as np
from pydantic import TypeAdapter

from explorer.lesson.boundaries import BoundarySettings, Sliding
from explorer.locales import Message
from explorer.models.plane.plane import Plane
from explorer.models.plane.scene import MOST_POINTS, Cloud, Point, Scene
from explorer.models.plane.windows import SCENE_WINDOW, Window
from explorer.ui.boundaries import sliders
from explorer.ui.session import Session

ZOOMS = (1 / 40, 20)
FARTHEST = 1e6


@dataclass(frozen=True)
class Gesture:
    verb: Literal[
        "probe", "in", "out", "home", "pan", "slide", "mean", "tip", "add", "move", "erase"
    ]
    target: str | int | Point | None  # a slider's name, a class, or a point
    stroke: str  # the same all through a drag
    at: Point
    window: Window = SCENE_WINDOW

    def __post_init__(self) -> None:
        left, right, bottom, top = self.window
        if not (np.isfinite([*self.at, *self.window]).all() and left < right and bottom < top):
            raise ValueError("not a place on the plane")
        if self.verb in ("add", "move") and max(map(abs, self.at)) > FARTHEST:
            raise ValueError("too far out for a point")


read = TypeAdapter(Gesture).validate_json


@dataclass
class Drag:
    stroke: str = ""
    scene: Scene = field(default_factory=Scene)  # in which the stroke began


def apply(session: Session, gesture: Gesture, plane: Plane) -> None:
    if gesture.verb == "probe":
        session.change(BoundarySettings, probe=gesture.at, typed_probe=(), panel="probe")
    elif gesture.verb in ("in", "out", "home", "pan"):
        session.change(BoundarySettings, window=_window(gesture, plane.window))
    elif gesture.verb == "slide":
        _slide(session, str(gesture.target), gesture.at[0])
    else:
        # Each report of a drag starts again from the scene in which the drag began.
        settings, drag = session.lesson.boundaries, session.view(Drag)
        if drag.stroke != gesture.stroke:
            drag.stroke, drag.scene = gesture.stroke, settings.scene
        scene = _changed(drag.scene, gesture, settings.class_shown)
        change = partial(session.set, session.lesson.changed(BoundarySettings, {"scene": scene}))
        if gesture.verb == "erase":
            session.delete(Message("Deleted a point."), change)
        else:
            change()


def _slide(session: Session, name: str, value: float) -> None:
    """Make every move of the sliders again from where they began, so that none loses anything."""
    settings = session.lesson.boundaries
    now, k = settings.scene, settings.class_shown
    if name not in sliders.of_scene(now, k):
        raise ValueError("no such slider")
    group = sliders.group_of(name, now, k)
    start, moves = now, {}
    last = settings.sliding
    if last and (last.group, last.result.clouds) == (group, now.clouds):
        start = last.start if last.result == now else replace(now, clouds=last.start.clouds)
        moves = dict(last.moves)
    moves[name] = value
    scene = start
    for moved, to in moves.items():
        slider = sliders.of_scene(scene, min(k, len(scene.clouds) - 1))[moved]
        least, most, _ = slider.steps
        if to != slider.value:
            scene = slider.moved(min(max(to, least), most))
    session.change(BoundarySettings, scene=scene, sliding=Sliding(group, start, moves, scene))


def _changed(scene: Scene, gesture: Gesture, k: int) -> Scene:
    """Move a class or a point. `k` is the class of a point that is added."""
    verb, target, at = gesture.verb, gesture.target, gesture.at
    if verb in ("mean", "tip") and isinstance(target, int) and 0 <= target < len(scene.clouds):
        moved = Cloud.with_mean if verb == "mean" else Cloud.with_tip
        return scene.with_cloud(target, moved(scene.clouds[target], at))
    full = len(scene.added) >= MOST_POINTS
    if verb == "add" and not full:
        return scene.with_point(k, at)
    if isinstance(target, tuple) and (verb == "erase" or (verb == "move" and not full)):
        x, y = scene.points()
        # By its place and not its number, which an earlier erasure may have changed.
        found = np.flatnonzero(abs(x - target).sum(axis=1) < 1e-9)
        if len(found):
            erased = scene.without_point(int(found[0]))
            return erased.with_point(int(y[found[0]]), at) if verb == "move" else erased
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
