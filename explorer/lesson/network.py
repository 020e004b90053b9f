"""What the Networks page is set to. Nodes and values go by position, which no language changes."""

from dataclasses import dataclass, fields, replace
from itertools import chain, islice, repeat
from typing import Literal

from explorer.models.given.typed import without
from explorer.models.networks.typed import TypedNetwork

BLANK, CHAIN = "blank", "chain"
FROM_TABLE = ("naive", "tree", "columns")
MOST_OWN = 10

Observation = tuple[int, int]  # a node, and its value
Section = Literal["observe", "working", "independence", "build"]


@dataclass(frozen=True)
class NetworkQuestion:
    """What was asked of a network that is set aside. The fields are those of NetworkSettings."""

    evidence: tuple[Observation, ...] | None = None
    section: Section = "observe"
    node: int | None = None
    order: tuple[int, ...] = ()
    pair: tuple[int, int] | None = None
    given: tuple[int, ...] | None = None


@dataclass(frozen=True)
class NetworkSettings:
    start: str = "alarm"  # a sample, BLANK, CHAIN, or one of FROM_TABLE
    own: tuple[TypedNetwork, ...] = ()  # what the user has built, the newest first
    left: tuple[NetworkQuestion, ...] = ()  # as each of those was left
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
    def follows_query(self) -> bool:
        """Say whether the start's own observations are the first page's query."""
        return self.follows_table and self.start != "columns"

    @property
    def follows_chain(self) -> bool:
        return self.start == CHAIN and not self.edited

    @property
    def is_private(self) -> bool:
        return bool(self.edited and self.edited.private)

    @property
    def _questions(self) -> tuple[NetworkQuestion, ...]:
        """One for each network of the user's own, with that on show as it stands."""
        now = {own.name: getattr(self, own.name) for own in fields(NetworkQuestion)}
        known = (NetworkQuestion(**now), *self.left[1:]) if self.edited else self.left
        return tuple(islice(chain(known, repeat(NetworkQuestion())), len(self.own)))

    def starting(self, start: str) -> "NetworkSettings":
        is_bare = start in (BLANK, "columns")
        usual: Section = "observe" if self.section == "build" else self.section
        section: Section = "build" if is_bare else usual
        return NetworkSettings(start, self.own, self._questions, section=section)

    def reopening(self, i: int) -> "NetworkSettings":
        own, questions = (self.own[i], *without(self.own, i)), self._questions
        left = (NetworkQuestion(), *without(questions, i))
        return NetworkSettings(own=own, left=left, editing=True, **vars(questions[i]))

    def with_edit(self, typed: TypedNetwork) -> "NetworkSettings":
        """The first edit of a start makes a new network of the user's own."""
        if self.editing:
            return replace(self, own=(typed, *self.own[1:]))
        left = (NetworkQuestion(), *self.left)[:MOST_OWN]
        return replace(self, own=(typed, *self.own)[:MOST_OWN], left=left, editing=True)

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
            return NetworkSettings(self.start, self.own, self.left, section=self.section)
        return self

    def without_private(self) -> "NetworkSettings":
        own = tuple(typed for typed in self.own if not typed.private)
        pairs = zip(self.own, self.left, strict=False)
        left = tuple(question for typed, question in pairs if not typed.private)
        return replace(NetworkSettings() if self.is_private else self, own=own, left=left)

    def on_show(self) -> "NetworkSettings":
        """Leave out what the user built earlier."""
        if self.edited:
            return replace(self, start=BLANK, own=self.own[:1], left=())
        return replace(self, own=(), left=())
