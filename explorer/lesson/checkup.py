"""What the check-up of a user's table is set to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CheckupSettings:
    dismissed: tuple[str, ...] = ()  # keys of the findings that the user has waved away
    listed_columns: int = 0  # the list is closed at 0
    all_issues: bool = False  # whether the details are open
    pasted: bool = False  # a paste has a check-up, even once its text is gone
