"""The first page's other source: probabilities that are given, in place of rows."""

from dataclasses import dataclass, replace

from explorer.lesson.first_page import Section
from explorer.models.given.templates import problems
from explorer.models.given.typed import TypedModel

BLANK = "blank"


@dataclass(frozen=True)
class GivenSettings:
    on: bool = False
    start: str | None = None  # a textbook's problem, or BLANK; None is the table's own counts
    asked: tuple[str, ...] = ()  # the query, by feature, while the start is unedited
    edited: TypedModel | None = None  # what the user has typed, which replaces the start
    pair: tuple[str, str] | None = None  # the classes whose equation was asked for
    section: Section | None = None  # which is open under the cards

    @staticmethod
    def starting(start: str | None) -> "GivenSettings":
        """Show a textbook's problem, a blank, or the table's counts."""
        problem = problems().get(start or "")
        section = _first_section(problem.typed["en"]) if problem else None
        return GivenSettings(on=True, start=start, section=section)

    @staticmethod
    def showing(typed: TypedModel) -> "GivenSettings":
        return GivenSettings(on=True, edited=typed, section=_first_section(typed))

    @property
    def follows_table(self) -> bool:
        return self.start is None and not self.edited

    @property
    def is_private(self) -> bool:
        """Whether the model was typed over one that was counted from an upload."""
        return bool(self.edited and self.edited.private)

    def with_edit(self, typed: TypedModel) -> "GivenSettings":
        return replace(self, edited=typed, asked=())

    def on_show(self) -> "GivenSettings":
        """Leave out the start once an edit has replaced it."""
        return replace(self, start=None) if self.edited else self


def _first_section(typed: TypedModel) -> Section | None:
    """Open the losses of a problem that has some."""
    return "losses" if typed.losses else None
