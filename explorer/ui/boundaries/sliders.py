"""The sliders of a scene: what each shows, and what moving it does."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from explorer.locales import _
from explorer.models.plane import scene as scenes
from explorer.models.plane.scene import Point, Scene

CORRELATIONS = (-scenes.CORRELATION, scenes.CORRELATION, 0.01)
DEVIATIONS = (*scenes.DEVIATIONS, 0.05)
MEANS = (-scenes.REACH, scenes.REACH, 0.05)
SHARES = (scenes.LEAST_SHARE, 1 - scenes.LEAST_SHARE, 0.01)


@dataclass(frozen=True)
class Slider:
    label: str
    value: float
    steps: tuple[float, float, float]  # least, most, step
    moved: Callable[[float], Scene]  # returns the scene for a new value


def for_all_classes(scene: Scene) -> dict[str, Slider]:
    """Return the first screen's sliders, which apply to all classes."""
    first = scene.clouds[0]
    sizes = (10, scenes.MOST_POINTS, 10)
    counts = (2, scenes.MOST_CLASSES, 1)
    return {
        "correlation": Slider(
            _("Correlation"), first.correlation, CORRELATIONS, scene.with_correlation
        ),
        "spread": Slider(
            _("Standard deviation"), first.spread[0], DEVIATIONS, scene.with_deviation
        ),
        "size": Slider(
            _("Number of points"), scene.size, sizes, lambda n: replace(scene, size=int(n))
        ),
        "classes": Slider(
            _("Number of classes"), len(scene.clouds), counts, lambda n: scene.with_classes(int(n))
        ),
    }


def for_class(scene: Scene, k: int) -> dict[str, Slider]:
    """Return the sliders of class `k`."""
    cloud = scene.clouds[k]

    def changed(**parts: Any) -> Scene:
        return scene.with_cloud(k, replace(cloud, **parts))

    def pair(part: str, labels: list[str], steps: tuple[float, float, float]) -> dict[str, Slider]:
        old: Point = getattr(cloud, part)
        return {
            f"{part} 1": Slider(labels[0], old[0], steps, lambda v: changed(**{part: (v, old[1])})),
            f"{part} 2": Slider(labels[1], old[1], steps, lambda v: changed(**{part: (old[0], v)})),
        }

    return {
        **pair("mean", [_("Mean of {x}", x=x) for x in ("x₁", "x₂")], MEANS),
        **pair("spread", [_("Standard deviation of {x}", x=x) for x in ("x₁", "x₂")], DEVIATIONS),
        "own correlation": Slider(
            _("Correlation"), cloud.correlation, CORRELATIONS, lambda r: changed(correlation=r)
        ),
        "share": Slider(
            _("Share of the points"), cloud.share, SHARES, lambda s: scene.with_share(k, s)
        ),
    }


def of_scene(scene: Scene, k: int) -> dict[str, Slider]:
    return for_all_classes(scene) | for_class(scene, k)


def group_of(name: str, scene: Scene, k: int) -> str:
    """Name a slider's group. Sliders in one group set independent parameters."""
    if name == "classes":
        return name
    return "all classes" if name in for_all_classes(scene) else f"class {k}"


def listed(sliders: dict[str, Slider]) -> dict[str, object]:
    """Return the data for sliders.js."""
    shown = [
        {"name": name, "label": slider.label, "value": slider.value, "steps": slider.steps}
        for name, slider in sliders.items()
    ]
    return {"sliders": shown}
