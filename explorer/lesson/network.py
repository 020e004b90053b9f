"""What the Networks page is set to. Nodes and values go by position, which no language changes."""

from dataclasses import dataclass, replace
from typing import Literal

from explorer.models.given.typed import without
from explorer.models.networks.typed import TypedNetwork

BLANK, CHAIN = "blank", "chain"
FROM_TABLE = ("naive", "tree", "columns")

Observation = tuple[int, int]  # a node, and its value
Section = Literal["observe", "working", "independence", "build"]
Question = Literal["posterior", "evidence", "explanation", "soft"]


@dataclass(frozen=True)
class NetworkSettings:
    start: str = "alarm"  # a sample, BLANK, CHAIN, or one of FROM_TABLE
    edited: TypedNetwork | None = None  # what the user has built, which replaces the start
    evidence: tuple[Observation, ...] | None = None  # the oldest first. None is the start's own
    section: Section = "observe"
    node: int | None = None  # whose working or table is open
    order: tuple[int, ...] = ()  # the nodes summed out so far
    pair: tuple[int, int] | None = None  # whose independence is asked about
    given: tuple[int, ...] | None = None  # for that question. None is the observed nodes
    question: Question = "posterior"  # which variable elimination answers
    joined: tuple[int, ...] = ()  # the query nodes after `node`
    soft_node: int | None = None  # which has soft evidence
    soft_cells: tuple[str, ...] = ()  # its new distribution, as typed

    @property
    def follows_table(self) -> bool:
        return self.start in FROM_TABLE and not self.edited

    @property
    def follows_query(self) -> bool:
        """Say whether the start's own observations are the first page's query."""
        return self.follows_table and self.start != "columns"

    @property
    def follows_chain(self) -> bool:
        return self.start == CHAIN and not self.edited

    @property
    def is_private(self) -> bool:
        return bool(self.edited and self.edited.private)

    def starting(self, start: str) -> "NetworkSettings":
        is_bare = start in (BLANK, "columns")
        usual: Section = "observe" if self.section == "build" else self.section
        section: Section = "build" if is_bare else usual
        return NetworkSettings(start, section=section)

    def with_edit(self, typed: TypedNetwork) -> "NetworkSettings":
        return replace(self, edited=typed)

    def without_node(self, gone: int) -> "NetworkSettings":
        """Forget a node that was removed. Those after it move up."""

        def kept(nodes: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(i - (i > gone) for i in nodes if i != gone)

        def moved(i: int | None) -> int | None:
            return None if i is None or i == gone else i - (i > gone)

        evidence = tuple((i - (i > gone), v) for i, v in self.evidence or () if i != gone)
        given = self.given and kept(self.given)
        order = kept(self.order)
        return replace(
            self,
            evidence=evidence,
            node=moved(self.node),
            order=order,
            pair=None,
            given=given,
            joined=kept(self.joined),
            soft_node=moved(self.soft_node),
            soft_cells=() if self.soft_node == gone else self.soft_cells,
        )

    def without_value(self, node: int, gone: int) -> "NetworkSettings":
        kept = (seen for seen in self.evidence or () if seen != (node, gone))
        evidence = tuple((i, v - (i == node and v > gone)) for i, v in kept)
        cells = without(self.soft_cells, gone) if node == self.soft_node else self.soft_cells
        return replace(self, evidence=evidence, soft_cells=cells)

    def for_another_table(self) -> "NetworkSettings":
        if self.follows_table or self.follows_chain:
            return NetworkSettings(self.start, section=self.section)
        return self

    def on_show(self) -> "NetworkSettings":
        """Leave out the start once an edit has replaced it."""
        return replace(self, start=BLANK) if self.edited else self
