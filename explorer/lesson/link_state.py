"""The part of a lesson that one page shows. A link to that page holds no more."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from explorer.lesson import Lesson
from explorer.lesson.pages import PAGES


@cache
def _opening() -> Lesson:
    return Lesson.opening()


def needed_by(route: str, lesson: Lesson) -> Lesson:
    """Return the lesson with all that the page does not show put back to its default."""
    page = PAGES[route]
    bare = replace(_opening(), presenting=lesson.presenting, revealed=_revealed_on(route, lesson))
    return bare.with_settings(lesson.settings(page.settings)).changed(Lesson, page.reads(lesson))


def _revealed_on(route: str, lesson: Lesson) -> Mapping[str, int] | None:
    """Keep one page's count. A link to an exercise opens unsolved, whatever the room has seen."""
    if lesson.revealed is None or PAGES[route].opens_hidden:
        return None
    return {route: lesson.revealed[route]} if route in lesson.revealed else {}
