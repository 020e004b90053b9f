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
MOST_OWN_SCENES = 20
MOST_OWN_GAUSSIANS = 1000


@dataclass(frozen=True)
class Sliding:
    """The moves of a group of sliders. Each is made from `start`, so that one can slide back."""

    group: str
    start: Scene
    moves: Mapping[str, float]
    result: Scene


@dataclass(frozen=True)
class OwnGaussians:
    typed: TypedGaussians
    losses: TypedLosses | None = None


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
    surface: str = "gda"  # the model that is shown alone
    dimensions: int = 40  # of the learning curves
    curves_for: int | None = None  # a checksum of the question whose curves were asked for
    given: bool = False  # whether the typed model is on show, and no points
    gaussians: TypedGaussians | None = None  # none until that is first shown
    own_gaussians: tuple[OwnGaussians, ...] = ()  # that are not on show, the newest first
    typed_probe: tuple[str, ...] = ()  # the probe's cells, unless it was placed by pointer
    scene_losses: TypedLosses | None = None
    given_losses: TypedLosses | None = None
    losses_aside: Mapping[str, TypedLosses] = field(default_factory=dict)  # by sample
    pair: tuple[str, str] | None = None  # the classes whose equation is on show
    ranked_axes: bool = False  # whether the more telling column goes across, as in old links
    sliding: Sliding | None = field(default=None, compare=False)  # which is not stored

    @property
    def source(self) -> PlaneSource:
        if self.given:
            return "given"
        return "table" if self.own_data else "scene"

    @property
    def typed(self) -> TypedGaussians:
        return self.gaussians or gaussian_samples()["parabola"].typed

    @property
    def own_models(self) -> tuple[OwnGaussians, ...]:
        """The models that the user has typed, starting with the one on show if it is theirs."""
        shown = () if sample_of(self.typed) else (OwnGaussians(self.typed, self.given_losses),)
        return (*shown, *self.own_gaussians)[:MOST_OWN_GAUSSIANS]

    def with_gaussians(self, chosen: str | int) -> "BoundarySettings":
        """Show a sample, by its key, or one of `own_models`. Each keeps its losses meanwhile."""
        models, aside = list(self.own_models), dict(self.losses_aside)
        if self.given_losses and (sample := sample_of(self.typed)):
            aside[sample] = self.given_losses
        if isinstance(chosen, str):
            model = OwnGaussians(gaussian_samples()[chosen].typed, aside.pop(chosen, None))
        else:
            model = models.pop(chosen) if models else OwnGaussians(TypedGaussians())
        return replace(
            self.unplaced(),
            gaussians=model.typed,
            given_losses=model.losses,
            own_gaussians=tuple(models),
            losses_aside=aside,
            pair=None,
            panel="classes",
        )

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
        return replace(kept, axes=(), ranked_axes=False)

    def on_show(self) -> "BoundarySettings":
        """Put back to its default all that belongs to the other two sources, or is set aside."""
        shown = replace(self, own_scenes=(), own_gaussians=(), losses_aside={})
        if self.source != "scene":
            shown = replace(shown, scene=BoundarySettings().scene, scene_losses=None)
        if self.source != "table":
            shown = replace(shown, axes=(), ranked_axes=False)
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
        if len(columns) == 2 and not self.ranked_axes:
            return tuple(columns)
        ranked = [n for n in dict.fromkeys(most_telling(model()) + columns) if n in columns][:2]
        return tuple(ranked if self.ranked_axes else sorted(ranked, key=columns.index))
