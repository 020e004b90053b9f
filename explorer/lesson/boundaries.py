"""What the Boundaries page is set to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from explorer.models.classifiers.family import FAMILY
from explorer.models.classifiers.insight import most_telling
from explorer.models.core.classifier import Classifier
from explorer.models.given.gaussians import TypedGaussians
from explorer.models.given.losses import TypedLosses
from explorer.models.plane.classifiers import FittedModel
from explorer.models.plane.plane import Plane
from explorer.models.plane.presets import PRESETS
from explorer.models.plane.samples import gaussian_samples, sample_of
from explorer.models.plane.scene import Point, Scene
from explorer.models.plane.windows import Window
from explorer.tables.dataset import Dataset

Panel = Literal["why", "classes", "models", "probe"]
PlaneSource = Literal["scene", "table", "given"]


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
    surface: str = "gda"  # the model that is shown alone
    dimensions: int = 40  # of the learning curves
    curves_for: int | None = None  # a checksum of the question whose curves were asked for
    given: bool = False  # whether the typed model is on show, and no points
    gaussians: TypedGaussians | None = None  # none until that is first shown
    typed_probe: tuple[str, ...] = ()  # the probe's cells, unless it was placed by pointer
    scene_losses: TypedLosses | None = None
    given_losses: TypedLosses | None = None
    losses_aside: Mapping[str, TypedLosses] = field(default_factory=dict)  # by sample
    pair: tuple[str, str] | None = None  # the classes whose equation is on show
    sliding: Sliding | None = field(default=None, compare=False)  # which is not stored

    @property
    def source(self) -> PlaneSource:
        if self.given:
            return "given"
        return "table" if self.own_data else "scene"

    @property
    def typed(self) -> TypedGaussians:
        return self.gaussians or gaussian_samples()["parabola"].typed

    def with_source(self, source: PlaneSource) -> "BoundarySettings":
        is_given = source == "given"
        shown = replace(self.unplaced(), own_data=source == "table", given=is_given, pair=None)
        if is_given:
            return replace(shown, gaussians=self.typed, panel="classes")
        return replace(shown, panel="why") if self.given else shown

    def with_preset(self, key: str) -> "BoundarySettings":
        preset, shown = PRESETS[key], self.with_source("scene")
        return replace(
            shown, scene=preset.scene, models=preset.models, truth=preset.truth, panel="why"
        )

    def with_gaussians(self, typed: TypedGaussians) -> "BoundarySettings":
        """Show given Gaussians. A sample's losses are put away with it, and come back with it."""
        aside = dict(self.losses_aside)
        if self.given_losses and (sample := sample_of(self.typed)):
            aside[sample] = self.given_losses
        losses = aside.pop(sample_of(typed) or "", None)
        shown = self.with_source("given")
        return replace(shown, gaussians=typed, given_losses=losses, losses_aside=aside)

    @property
    def class_shown(self) -> int:
        return min(self.chosen_class, len(self.scene.clouds) - 1)

    def panel_on(self, plane: Plane) -> Panel:
        """A table's classes cannot be reshaped, and a given model has no rival to differ from."""
        first: Panel = "classes" if plane.typed else "why"
        if plane.scene or self.panel == "probe":
            return self.panel
        return "models" if self.panel == "models" and not plane.is_line else first

    @property
    def surface_shown(self) -> str:
        return self.surface if self.surface in self.models else self.models[0]

    def one_of(self, models: Sequence[FittedModel]) -> FittedModel:
        """Choose the model that is shown alone: in three dimensions, or as an equation."""
        return next((model for model in models if model.key == self.surface), models[0])

    @property
    def line_shown(self) -> str:
        """In one dimension the four models are two: with one variance, or with one per class."""
        return "gda" if FAMILY.get(self.surface, FAMILY["gda"]).shared else "nb"

    def unplaced(self) -> "BoundarySettings":
        """Drop the probe and the zoom, which mean nothing on other axes."""
        return replace(self, probe=None, typed_probe=(), window=None)

    def for_another_table(self) -> "BoundarySettings":
        kept = replace(self.unplaced(), pair=None) if self.source == "table" else self
        return replace(kept, axes=())

    def on_show(self) -> "BoundarySettings":
        """Put back to its default all that belongs to the other two sources, or is set aside."""
        shown = replace(self, losses_aside={})
        if self.source != "scene":
            shown = replace(shown, scene=BoundarySettings().scene, scene_losses=None)
        if self.source != "table":
            shown = replace(shown, axes=())
        if self.source != "given":
            shown = replace(shown, gaussians=None, given_losses=None)
        return shown

    def axes_in(self, data: Dataset, model: Callable[[], Classifier]) -> tuple[str, ...]:
        """Return the chosen number columns, or else the two most telling in the table's order."""
        columns = data.number_columns
        if len(columns) < 2:
            return tuple(columns)
        chosen = [name for name in dict.fromkeys(self.axes) if name in columns]
        if len(chosen) >= 2:
            return tuple(chosen[:2])
        if len(columns) == 2:
            return tuple(columns)
        return tuple(sorted(most_telling_pair(data, model()), key=columns.index))


def most_telling_pair(data: Dataset, model: Classifier) -> tuple[str, ...]:
    """Return the two number columns that say most about the class, the better one first."""
    columns = data.number_columns
    ranked = dict.fromkeys(most_telling(model) + columns)
    return tuple(name for name in ranked if name in columns)[:2]
