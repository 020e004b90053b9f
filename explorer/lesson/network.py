"""What the Networks page is set to. Nodes and values go by position, which no language changes."""

from dataclasses import dataclass, replace
from typing import Literal

from explorer.models.networks.typed import TypedNetwork

BLANK, CHAIN = "blank", "chain"
FROM_TABLE = ("naive", "tree", "columns")
MOST_OWN = 10

Observation = tuple[int, int]  # a node, and its value
Section = Literal["observe", "working", "independence", "build"]


@dataclass(frozen=True)
class NetworkSettings:
    start: str = "alarm"  # a sample, BLANK, CHAIN, or one of FROM_TABLE
    own: tuple[TypedNetwork, ...] = ()  # what the user has built, the newest first
    editing: bool = False  # whether the first of those is on show, and not the start
    evidence: tuple[Observation, ...] | None = None  # the oldest first. None is the start's own
    section: Section = "observe"
    node: int | None = None  # whose working or table is open
    order: tuple[int, ...] = ()  # the nodes summed out so far
    pair: tuple[int, int] | None = None  # whose independence is asked about
    given: tuple[int, ...] | None = None  # for that question. None is the observed nodes

    @property
    def edited(self) -> TypedNetwork | None:
        return self.own[0] if self.editing and self.own else None

    @property
    def follows_table(self) -> bool:
        return self.start in FROM_TABLE and not self.edited

    @property
    def follows_chain(self) -> bool:
        return self.start == CHAIN and not self.edited

    @property
    def is_private(self) -> bool:
        return bool(self.edited and self.edited.private)

    def starting(self, start: str) -> "NetworkSettings":
        is_bare = start in (BLANK, "columns")
        usual: Section = "observe" if self.section == "build" else self.section
        return NetworkSettings(start, self.own, section="build" if is_bare else usual)

    def reopening(self, i: int) -> "NetworkSettings":
        own = (self.own[i], *self.own[:i], *self.own[i + 1 :])
        return NetworkSettings(own=own, editing=True, section=self.section)

    def with_edit(self, typed: TypedNetwork) -> "NetworkSettings":
        """The first edit of a start makes a new network of the user's own."""
        earlier = self.own[1:] if self.editing else self.own
        return replace(self, own=(typed, *earlier)[:MOST_OWN], editing=True)

    def without_node(self, gone: int) -> "NetworkSettings":
        """Forget a node that was removed. Those after it move up."""

        def kept(nodes: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(i - (i > gone) for i in nodes if i != gone)

        evidence = tuple((i - (i > gone), v) for i, v in self.evidence or () if i != gone)
        given = self.given and kept(self.given)
        order = kept(self.order)
        return replace(self, evidence=evidence, node=None, order=order, pair=None, given=given)

    def without_value(self, node: int, gone: int) -> "NetworkSettings":
        kept = (own for own in self.evidence or () if own != (node, gone))
        return replace(self, evidence=tuple((i, v - (i == node and v > gone)) for i, v in kept))

    def for_another_table(self) -> "NetworkSettings":
        if self.follows_table or self.follows_chain:
            return NetworkSettings(self.start, self.own, section=self.section)
        return self

    def without_private(self) -> "NetworkSettings":
        own = tuple(typed for typed in self.own if not typed.private)
        return NetworkSettings(own=own) if self.is_private else replace(self, own=own)

    def on_show(self) -> "NetworkSettings":
        """Leave out what the user built earlier."""
        if self.edited:
            return replace(self, start=BLANK, own=self.own[:1])
        return replace(self, own=())
