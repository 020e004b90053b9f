"""What the Boundaries page shows of a scene or a table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Len

from explorer.models.classifiers.family import FAMILY
from explorer.models.classifiers.insight import most_telling
from explorer.models.core.classifier import Classifier
from explorer.models.plane.plane import Window
from explorer.models.plane.scene import Point
from explorer.tables.dataset import Dataset


@dataclass(frozen=True)
class BoundarySettings:
    own_data: bool = False
    axes: tuple[str, ...] = ()  # of the user's table; none means the most telling
    models: Annotated[tuple[str, ...], Len(1, len(FAMILY))] = ("nb", "gda")
    view: Literal["overlay", "apart", "surfaces"] = "overlay"
    shading: Literal["none", "disagreement", "posterior"] = "disagreement"
    ellipses: bool = True
    truth: bool = False
    mistakes: bool = False
    probe: Point | None = None
    window: Window | None = None  # once zoomed or panned

    def __post_init__(self) -> None:
        if len(set(self.models) & set(FAMILY)) < len(self.models):
            raise ValueError("an unknown or repeated model")
        if self.window and not (
            self.window[0] < self.window[1] and self.window[2] < self.window[3]
        ):
            raise ValueError("an empty window")

    def axes_in(self, data: Dataset, model: Callable[[], Classifier]) -> tuple[str, str] | None:
        """The chosen columns or else the most telling; None without two number columns."""
        columns = data.number_columns
        if len(columns) < 2:
            return None
        axes = [name for name in dict.fromkeys(self.axes) if name in columns]
        if len(axes) < 2:
            axes = [n for n in dict.fromkeys(most_telling(model()) + columns) if n in columns]
        return axes[0], axes[1]
