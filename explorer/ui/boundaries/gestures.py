"""Apply clicks, drags and key presses on the plane to the lesson."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

import numpy as np
from pydantic import TypeAdapter

from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings, Sliding
from explorer.locales import Message
from explorer.models.plane.plane import Plane
from explorer.models.plane.scene import MOST_POINTS, Cloud, Point, Scene
from explorer.models.plane.windows import SCENE_WINDOW, Window
from explorer.ui.boundaries import sliders
from explorer.ui.session import Session

ZOOM_LIMITS = (1 / 40, 20)
FARTHEST = 1e6


@dataclass(frozen=True)
class Gesture:
    """One action that the browser posts, with its position in data coordinates."""

    verb: Literal[
        "probe", "in", "out", "home", "pan", "slide", "mean", "tip", "add", "move", "erase"
    ]
    target: str | int | Point | None  # a slider's name, a class, or a point
    stroke: str  # an id that stays the same throughout a drag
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
    """The drag in progress."""

    stroke: str = ""
    scene: Scene = field(default_factory=Scene)  # as it was when the drag began


def apply(session: Session, gesture: Gesture, plane: Plane) -> None:
    """Change the lesson as a gesture asks: probe, zoom, pan, move a slider or edit the scene."""
    if gesture.verb == "probe":
        session.change(Lesson, boundaries=session.lesson.boundaries.with_probe(gesture.at))
    elif gesture.verb in ("in", "out", "home", "pan"):
        session.change(BoundarySettings, window=_zoomed_window(gesture, plane.window))
    elif gesture.verb == "slide":
        _slide(session, str(gesture.target), gesture.at[0])
    else:
        # Apply each position to the scene from the drag's start, so that moves do not accumulate.
        settings, drag = session.lesson.boundaries, session.view(Drag)
        if drag.stroke != gesture.stroke:
            drag.stroke, drag.scene = gesture.stroke, settings.scene
        scene = _edited_scene(drag.scene, gesture, settings.class_shown)
        change = partial(session.set, session.lesson.changed(BoundarySettings, {"scene": scene}))
        if gesture.verb == "erase":
            session.delete(Message("Deleted a point."), change)
        else:
            change()


def _slide(session: Session, name: str, value: float) -> None:
    """Move a slider, by replaying its group's moves on the scene from before the first move.

    Sliding away and back then restores the scene exactly.
    """
    settings = session.lesson.boundaries
    current, k = settings.scene, settings.class_shown
    if name not in sliders.of_scene(current, k):
        raise ValueError("no such slider")
    group = sliders.group_of(name, current, k)
    start, moves = current, {}
    last = settings.sliding
    if last and (last.group, last.result.clouds) == (group, current.clouds):
        start = last.start if last.result == current else replace(current, clouds=last.start.clouds)
        moves = dict(last.moves)
    moves[name] = value
    scene = start
    for moved, moved_to in moves.items():
        slider = sliders.of_scene(scene, min(k, len(scene.clouds) - 1))[moved]
        least, most, _ = slider.steps
        if moved_to != slider.value:
            scene = slider.moved(min(max(moved_to, least), most))
    session.change(BoundarySettings, scene=scene, sliding=Sliding(group, start, moves, scene))


def _edited_scene(scene: Scene, gesture: Gesture, k: int) -> Scene:
    """Move or reshape a class, or add, move or erase a point. An added point gets class `k`."""
    verb, target, at = gesture.verb, gesture.target, gesture.at
    if verb in ("mean", "tip") and isinstance(target, int) and 0 <= target < len(scene.clouds):
        moved = Cloud.with_mean if verb == "mean" else Cloud.with_tip
        return scene.with_cloud(target, moved(scene.clouds[target], at))
    full = len(scene.added) >= MOST_POINTS
    if verb == "add" and not full:
        return scene.with_point(k, at)
    if isinstance(target, tuple) and (verb == "erase" or (verb == "move" and not full)):
        x, y = scene.points()
        # Find the point by its coordinates, since an earlier erasure may have changed its index.
        found = np.flatnonzero(abs(x - target).sum(axis=1) < 1e-9)
        if len(found):
            erased = scene.without_point(int(found[0]))
            return erased.with_point(int(y[found[0]]), at) if verb == "move" else erased
    return scene


def _zoomed_window(gesture: Gesture, home: Window) -> Window | None:
    """Return the window after a zoom or pan, or None for the default window, `home`."""
    if gesture.verb == "home":
        return None
    left, right, bottom, top = gesture.window
    factor = {"in": 1 / 1.5, "out": 1.5, "pan": 1}[gesture.verb]
    zoom = factor * (right - left) / (home[1] - home[0])
    if not ZOOM_LIMITS[0] < zoom < ZOOM_LIMITS[1]:
        factor = 1
    x, y = gesture.at
    dx, dy = factor * (right - left) / 2, factor * (top - bottom) / 2
    return x - dx, x + dx, y - dy, y + dy
