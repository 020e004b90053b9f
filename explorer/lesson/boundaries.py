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

Panel = Literal["why", "classes", "models", "probe", "equation", "losses", "learning"]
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
    logistic: bool = False  # whether logistic regression is drawn beside the models
    mistakes: bool = False
    probe: Point | None = None
    presents_density: bool = False  # whether a projector has the density's steps, or the answer
    window: Window | None = None  # once zoomed or panned
    panel: Panel = "why"
    tool: Literal["probe", "add", "move", "erase"] = "probe"
    chosen_class: int = 0
    surface: str = "gda"  # the model that is shown alone
    dimensions: int = 40  # of a scene's learning curves: its two features, and the rest noise
    table_dimensions: int = 2  # the same for a table, which gets no noise unless it is asked for
    curves_for: int | None = None  # a checksum of the question whose curves were asked for
    given: bool = False  # whether the typed model is on show, and no points
    gaussians: TypedGaussians | None = None  # none until that is first shown
    typed_probe: tuple[str, ...] = ()  # the probe's cells, unless it was placed by pointer
    scene_losses: TypedLosses | None = None
    given_losses: TypedLosses | None = None
    losses_aside: Mapping[str, TypedLosses] = field(default_factory=dict)  # by sample
    pair: tuple[str, str] | None = None  # the classes of the equation; none means the first two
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
        drawn = replace(shown, models=preset.models, truth=preset.truth, logistic=preset.logistic)
        return replace(drawn, scene=preset.scene, panel="why")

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
        """Return the chosen section if the plane has it, or else the plane's first."""
        offered = panels_of(plane)
        return self.panel if self.panel in offered else offered[0]

    def with_probe(self, at: Point) -> "BoundarySettings":
        """Place the probe and open its section, unless the open one has an answer for it too."""
        panel = self.panel if self.panel in ("equation", "losses") else "probe"
        return replace(self, probe=at, typed_probe=(), panel=panel)

    @property
    def noise_features(self) -> int:
        """How many features of pure noise the learning curves add to the plane's two."""
        return (self.table_dimensions if self.own_data else self.dimensions) - 2

    def with_noise_features(self, count: int) -> "BoundarySettings":
        if self.own_data:
            return replace(self, table_dimensions=count + 2)
        return replace(self, dimensions=count + 2)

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
        return replace(kept, axes=(), table_dimensions=2)

    def on_show(self) -> "BoundarySettings":
        """Put back to its default all that belongs to the other two sources, or is set aside."""
        shown = replace(self, losses_aside={})
        if self.source != "scene":
            shown = replace(shown, scene=BoundarySettings().scene, scene_losses=None)
        if self.source != "table":
            shown = replace(shown, axes=(), table_dimensions=2)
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


def panels_of(plane: Plane) -> list[Panel]:
    """List a plane's sections. A table's classes are fixed, and a given model has no rival."""
    offered: dict[Panel, bool] = {
        "why": not plane.typed,
        "classes": not plane.data,
        "models": not plane.is_line,
        "probe": True,
        "equation": True,
        "losses": True,
        "learning": not (plane.typed or plane.is_line),
    }
    return [panel for panel, is_offered in offered.items() if is_offered]


def most_telling_pair(data: Dataset, model: Classifier) -> tuple[str, ...]:
    """Return the two number columns that say most about the class, the better one first."""
    columns = data.number_columns
    ranked = dict.fromkeys(most_telling(model) + columns)
    return tuple(name for name in ranked if name in columns)[:2]
