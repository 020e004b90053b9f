"""What the Boundaries page shows of a scene or a table."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Len

from explorer.models.family import FAMILY
from explorer.models.plane import Window
from explorer.models.scene import Point


@dataclass(frozen=True)
class Lab:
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
