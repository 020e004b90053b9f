"""The first page's other source: probabilities that are given, in place of rows."""

from dataclasses import dataclass, replace

from explorer.lesson.first_page import Section
from explorer.models.given.templates import problems
from explorer.models.given.typed import TypedModel

BLANK = "blank"
MOST_OWN = 10


@dataclass(frozen=True)
class GivenSettings:
    on: bool = False
    start: str | None = None  # a textbook's problem, or BLANK; None is the table's own counts
    asked: tuple[str, ...] = ()  # the query, by feature, while the start is unedited
    own: tuple[TypedModel, ...] = ()  # what the user has typed, the newest first
    editing: bool = False  # whether the first of those is on show, and not the start
    pair: tuple[str, str] | None = None  # the classes whose equation was asked for
    section: Section | None = None  # which is open under the cards

    @property
    def edited(self) -> TypedModel | None:
        return self.own[0] if self.editing and self.own else None

    @property
    def follows_table(self) -> bool:
        return self.start is None and not self.edited

    def starting(self, start: str | None) -> "GivenSettings":
        problem = problems().get(start or "")
        section = _opening(problem.typed["en"]) if problem else None
        return GivenSettings(on=True, start=start, own=self.own, section=section)

    def with_edit(self, typed: TypedModel) -> "GivenSettings":
        """The first edit of a start makes a new model of the user's own."""
        earlier = self.own[1:] if self.editing else self.own
        return replace(self, own=(typed, *earlier)[:MOST_OWN], editing=True, asked=())

    def reopening(self, i: int) -> "GivenSettings":
        own = (self.own[i], *self.own[:i], *self.own[i + 1 :])
        return GivenSettings(on=True, own=own, editing=True, section=_opening(own[0]))

    def for_another_table(self) -> "GivenSettings":
        return GivenSettings(own=self.own)

    def without_private(self) -> "GivenSettings":
        own = tuple(typed for typed in self.own if not typed.private)
        return (
            GivenSettings(own=own)
            if self.follows_table or self.is_private
            else replace(self, own=own)
        )

    @property
    def is_private(self) -> bool:
        return bool(self.edited and self.edited.private)

    def on_show(self) -> "GivenSettings":
        """Leave out what the user typed earlier."""
        if self.edited:
            return replace(self, start=None, own=self.own[:1])
        return replace(self, own=())


def _opening(typed: TypedModel) -> Section | None:
    """A problem that has losses opens with them on show."""
    return "losses" if typed.losses else None
