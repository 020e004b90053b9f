"""An exercise: a task, all that is needed to solve it, and its steps."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import TypeVar

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.answer import Number
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import Values, WorkedStep, worked
from explorer.tables.table import Table
from explorer.teaching.entry import LARGEST

T = TypeVar("T")
MOST_STEPS = 80
SMALLEST = 1e-300


@dataclass(frozen=True)
class Card:
    """A small table of a question. Each row begins with its header. Any text may be a Message."""

    title: str
    heads: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False)
class Exercise:
    task: Message | None  # None where `text` says it
    steps: list[WorkedStep]
    table: Table | None = None
    sequence: Sequence[str] = ()
    cards: Sequence[Card] = ()
    conventions: Sequence[Message] = ()
    parents: Mapping[str, Sequence[str]] = field(default_factory=dict)  # of a graph to draw
    observed: Collection[str] = ()  # the nodes that are shaded in it
    classes: tuple[str, ...] = ()  # of a classification
    text: str = ""  # a teacher's own words, in Markdown
    conclusion: Message | None = None  # what the numbers show, said once they are found

    def values(
        self, mistake: Mistake | None = None, given: Values | None = None
    ) -> dict[str, Number]:
        """Work every step, optionally under a common mistake or from given earlier values."""
        return worked(self.steps, mistake, given)


def check_length(steps: int, fix: Message) -> None:
    """Refuse a problem that nobody would work by hand. `fix` says how to shorten it."""
    if steps > MOST_STEPS:
        message = Message("This takes over {most} steps by hand. {fix}", most=MOST_STEPS, fix=fix)
        raise InputError(message)


def check_sizes(exercise: Exercise, fix: Message) -> None:
    """Refuse a problem that has an answer which cannot be typed."""
    values = exercise.values().values()
    if not all(SMALLEST < max(value, -value) < LARGEST for value in values if value):
        raise InputError(Message("Its numbers are too small or too large to type. {fix}", fix=fix))


def rows_of(
    headers: Sequence[str], table: Sequence[Sequence[Ratio]]
) -> tuple[tuple[str, ...], ...]:
    """Format the rows of a card."""
    return tuple((header, *map(printed, row)) for header, row in zip(headers, table, strict=True))


def printed(value: Ratio | Fraction | float | None) -> str:
    """Format a number of a question, with enough digits to work from."""
    if isinstance(value, Ratio):
        return value.written or str(value.value)
    return "" if value is None else f"{float(value):.10g}"


def tenths(least: int, most: int) -> list[Fraction]:
    return [Fraction(count, 10) for count in range(least, most + 1)]


def below(random: Random, count: int) -> int:
    """Draw a whole number from 0 to count − 1.

    Links store only a seed, and random() is the one method whose sequence Python keeps stable.
    """
    return int(random.random() * count)


def one_of(random: Random, values: Sequence[T]) -> T:
    return values[below(random, len(values))]


def some_of(random: Random, values: Sequence[T], count: int) -> list[T]:
    """Draw `count` values without replacement."""
    left = list(values)
    return [left.pop(below(random, len(left))) for _ in range(count)]
