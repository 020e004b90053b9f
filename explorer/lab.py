"""What the Boundaries page shows of a scene or a table."""

from dataclasses import dataclass
from typing import Literal

from explorer.models.plane import Window
from explorer.models.scene import Point


@dataclass(frozen=True)
class Lab:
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
