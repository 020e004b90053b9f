"""What the Independence page is set to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from explorer.models.networks.graphs import Edge

Section = Literal["pairs", "tree", "copy", "size"]


@dataclass(frozen=True)
class GraphSettings:
    columns: tuple[str, ...] = ()  # in the nodes' order. None means the most informative
    edges: tuple[Edge, ...] | None = ()  # between features. None means all: no assumption
    copied: str | None = None
    copies: Literal[0, 1, 2] = 0
    section: Section = "pairs"  # see `open_section`
    pair: Edge | None = None  # None means the most dependent
    pair_class: str | None = None
    binary_features: int = 10

    @property
    def open_section(self) -> Section | None:
        """The section on show. That of pairs is closed until a pair or a class is chosen for it."""
        is_closed = self.section == "pairs" and self.pair is None and self.pair_class is None
        return None if is_closed else self.section

    def opening(self, section: Section | None, label: str) -> "GraphSettings":
        """Open a section, or close it with None. That of pairs opens on the class `label`."""
        if section is None:
            return replace(self, section="pairs", pair=None, pair_class=None)
        pair_class = label if section == "pairs" else self.pair_class
        return replace(self, section=section, pair_class=pair_class)

    def in_places(self, names: Sequence[str]) -> list[str]:
        """Order the nodes as they were left. With no assumption they are in the table's order."""
        placed = [] if self.edges is None else [name for name in self.columns if name in names]
        return list(dict.fromkeys([*placed, *names]))

    def for_another_table(self) -> "GraphSettings":
        edges = None if self.edges is None else ()  # neither names a column
        return GraphSettings(
            edges=edges, section=self.section, binary_features=self.binary_features
        )
