"""What the Independence page is set to."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Len

from explorer.models.networks.graphs import Edge


@dataclass(frozen=True)
class GraphSettings:
    columns: Annotated[tuple[str, ...], Len(0, 6)] = ()  # none means the most telling
    edges: tuple[Edge, ...] | None = None  # None means all of them: no assumption
    copied: str | None = None
    copies: Literal[0, 1, 2] = 0
