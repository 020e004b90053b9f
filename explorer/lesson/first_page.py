"""What the first page is set to, beyond the table, the options and the query."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from explorer.models.classifiers.insight import Place

Section = Literal[
    "contributions", "density", "losses", "errors", "equation", "check", "corrections"
]


@dataclass(frozen=True)
class FirstPageSettings:
    chosen: Place | None = None  # the number whose rows are marked
    more_columns: int = 0  # how many times more were asked for
    more_values: Mapping[str, int] = field(default_factory=dict)  # the same, by column
    all_classes: bool = False
    searches: Mapping[str, str] = field(default_factory=dict)  # in each text's table of words
    word: str | None = None  # whose rows are marked
    ranking: tuple[str, ...] = ()  # of a wide table's columns, held so that edits shuffle none
    ranked_for: str | None = None  # the class column of that ranking
    checked: str = ""  # the number under "Why does my answer differ?"
    pair: tuple[str, str] | None = None  # the classes whose equation was asked for
    section: Section | None = None  # which is open under the table
    parent: str | None = None  # the column whose product AODE writes out
