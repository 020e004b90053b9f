"""How much of each page's answer the presenter has revealed. A count belongs to one question."""

from collections.abc import Mapping
from dataclasses import replace

from explorer.lesson import Lesson
from explorer.lesson.pages import PAGES
from explorer.tables import samples

ALL_STEPS = 9999  # "Show all", however many steps the answer comes to have


def steps_shown(route: str, lesson: Lesson) -> int | None:
    """Count the steps of a page's answer that are on show, or return None if all of it is.

    Once one answer has been hidden, every other opens hidden. An exercise always does.
    """
    if not lesson.presenting or (lesson.revealed is None and not PAGES[route].opens_hidden):
        return None
    count = (lesson.revealed or {}).get(route, 0)
    return None if count == ALL_STEPS else count


def with_steps_shown(route: str, lesson: Lesson, count: int) -> Lesson:
    return replace(lesson, revealed={**(lesson.revealed or {}), route: count})


def presented_like(now: Lesson, lesson: Lesson, otherwise: Mapping[str, int] | None) -> Lesson:
    """Present `lesson` as `now` is. A page with another question gets its count in `otherwise`."""
    if now.revealed is None:
        return replace(lesson, presenting=now.presenting, revealed=None)
    others = (otherwise or {}).items()
    kept = {route: n for route, n in now.revealed.items() if not _is_another(route, now, lesson)}
    taken = {route: n for route, n in others if _is_another(route, now, lesson)}
    return replace(lesson, presenting=now.presenting, revealed=kept | taken)


def _is_another(route: str, old: Lesson, new: Lesson) -> bool:
    """Return whether a page has gone to another problem. An edit or a query leaves it the same."""
    return _table_and_step(old) != _table_and_step(new) or PAGES[route].is_another_problem(old, new)


def _table_and_step(lesson: Lesson) -> object:
    source = lesson.data.source
    table = samples.translated(source.sample, "en") if source.sample else source.token
    return table, lesson.tour and (lesson.tour.course.id, lesson.tour.step)
