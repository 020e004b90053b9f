"""What the Boundaries page is set to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from explorer.models.classifiers.insight import most_telling
from explorer.models.core.classifier import Classifier
from explorer.models.plane.plane import Window
from explorer.models.plane.presets import PRESETS
from explorer.models.plane.scene import Point, Scene
from explorer.tables.dataset import Dataset

Panel = Literal["why", "classes", "models", "probe"]


@dataclass(frozen=True)
class Sliding:
    """The moves of a group of sliders. Each is made from `start`, so that one can slide back."""

    group: str
    start: Scene
    moves: Mapping[str, float]
    result: Scene


@dataclass(frozen=True)
class BoundarySettings:
    scene: Scene = PRESETS["correlated"].scene
    own_scenes: tuple[Scene, ...] = ()  # set aside for a preset, the oldest first
    own_data: bool = False
    axes: tuple[str, ...] = ()  # of the user's table; none means the most telling
    models: tuple[str, ...] = ("nb", "gda")
    view: Literal["overlay", "apart", "surfaces"] = "overlay"
    shading: Literal["none", "disagreement", "posterior"] = "disagreement"
    ellipses: bool = True
    truth: bool = False
    mistakes: bool = False
    probe: Point | None = None
    window: Window | None = None  # once zoomed or panned
    panel: Panel = "why"
    tool: Literal["probe", "add", "move", "erase"] = "probe"
    chosen_class: int = 0
    surface: str = "gda"  # the model in three dimensions
    dimensions: int = 40  # of the learning curves
    curves_for: int | None = None  # a checksum of the question whose curves were asked for
    sliding: Sliding | None = field(default=None, compare=False)  # which is not stored

    @property
    def class_shown(self) -> int:
        return min(self.chosen_class, len(self.scene.clouds) - 1)

    @property
    def panel_shown(self) -> Panel:
        """A table's classes cannot be reshaped."""
        return "why" if self.panel == "classes" and self.own_data else self.panel

    @property
    def surface_shown(self) -> str:
        return self.surface if self.surface in self.models else self.models[0]

    def for_another_table(self) -> "BoundarySettings":
        unplaced = replace(self, probe=None, window=None) if self.own_data else self
        return replace(unplaced, axes=())

    def axes_in(self, data: Dataset, model: Callable[[], Classifier]) -> tuple[str, str] | None:
        """Return the chosen columns or else the most telling; None without two number columns."""
        columns = data.number_columns
        if len(columns) < 2:
            return None
        axes = [name for name in dict.fromkeys(self.axes) if name in columns]
        if len(axes) < 2:
            axes = [n for n in dict.fromkeys(most_telling(model()) + columns) if n in columns]
        return axes[0], axes[1]
