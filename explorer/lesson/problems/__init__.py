"""Each page's own problem as an exercise, and a student's variant of it."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.lesson import Lesson
from explorer.locales import Message
from explorer.teaching.exercise import Exercise


@dataclass(frozen=True)
class Problem:
    """How a page's problem is set as a question. Practice shows it, marks it and prints it."""

    title: Message  # in Practice's menu
    directions: Message  # to where it is changed
    # Takes a variant's seed, or None for the problem itself. Raises InputError if it is not ready.
    exercise: Callable[[Lesson, int | None], Exercise]
    variation: Callable[[Lesson], Message]  # says how the variants differ
