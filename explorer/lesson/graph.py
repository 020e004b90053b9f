"""What the Independence page is set to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from explorer.models.networks.graphs import Edge


@dataclass(frozen=True)
class GraphSettings:
    columns: tuple[str, ...] = ()  # in the nodes' order. None means the most telling
    edges: tuple[Edge, ...] | None = None  # None means all of them: no assumption
    copied: str | None = None
    copies: Literal[0, 1, 2] = 0
    section: Literal["pairs", "tree", "copy", "size"] = "pairs"
    pair: Edge | None = None  # None means the most dependent
    pair_class: str | None = None
    binary_features: int = 10

    def in_places(self, names: Sequence[str]) -> list[str]:
        """Order the nodes as they were left. With no assumption they are in the table's order."""
        placed = [] if self.edges is None else [name for name in self.columns if name in names]
        return list(dict.fromkeys([*placed, *names]))

    def for_another_table(self) -> "GraphSettings":
        naive = self.edges == ()  # which names no column, and so holds for any table
        edges = () if naive else None
        return GraphSettings(
            edges=edges, section=self.section, binary_features=self.binary_features
        )
