"""Which section is open on Practice. The sidebar can open one, so they share this."""

from dataclasses import dataclass
from typing import Literal

Section = Literal["setting", "worksheet", "check"]


@dataclass
class PracticeSection:
    """The section that is open on Practice. It is no part of the lesson, so no link shares it."""

    opened: Section | None = None
    is_chosen: bool = False  # by the user, who may have closed them all
    arrivals: int = 0  # by “Set as a question”, each of which scrolls to the section
