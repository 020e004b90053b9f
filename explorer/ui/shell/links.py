"""The link to what is on the screen. The address bar and Share both show it."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal
from urllib.parse import urlencode

from explorer.lesson import Lesson
from explorer.lesson.link_state import needed_by
from explorer.locales import LANGUAGES
from explorer.storage import courses, lessons
from explorer.storage.translated_samples import in_language
from explorer.ui.session import Session
from explorer.ui.shell.served import is_served, is_serving, served_base_of


@dataclass(frozen=True)
class Link:
    query: str
    private: bool  # whether the page shows an upload, which enters a link only if allowed
    left_out: Literal["private", "too large"] | None = None


def link_to(session: Session) -> Link:
    if link := _to_course(session):
        return link
    lesson = session.lesson
    needed = needed_by(session.route, lesson)
    if step := _unchanged_step(session, needed):
        presenting = replace(Lesson.opening(), presenting=lesson.presenting)
        return Link(_query(session, _packed(presenting), tour=step), private=False)
    base = served_base_of(needed)
    private = (bool(needed.data.source.file_name) and not base) or needed.holds_private_copy
    if private and not lesson.shares_table:
        return Link(_query(session, _withheld(needed)), private, "private")
    packed = _packed(needed, base)
    if packed is None:
        return Link(_query(session, _withheld(needed)), private, "too large")
    return Link(_query(session, packed), private)


def _to_course(session: Session) -> Link | None:
    """On a step's page the link is to that step as its teacher gave it, with nobody's answers."""
    place = session.lesson.tour
    if not place or place.kind != "course" or place.route != session.route:
        return None
    course, step = place.course, place.step + 1
    if is_served(course):
        return Link(_query(session, None, step=step), private=False)
    if (course.shares_tables or not course.is_private) and (packed := courses.to_link(course)):
        return Link(_query(session, packed, step=step), private=False)
    return None


def _unchanged_step(session: Session, needed: Lesson) -> int | None:
    """Return the number of the tour's step, from 1, if the screen shows it as it is given."""
    place = session.lesson.tour
    if not place or place.kind != "tour":
        return None
    if place.route != session.route or not needed.data.source.sample:
        return None
    step = in_language(replace(place.given.lesson, tour=place), session.language)
    given = replace(needed_by(place.route, step), presenting=needed.presenting)
    return place.step + 1 if lessons.to_link(given) == lessons.to_link(needed) else None


def _packed(lesson: Lesson, base: lessons.Base | None = None) -> str | None:
    """A bare address is the opening lesson, except where it would open the served file."""
    packed = lessons.to_link(lesson, base)
    return "" if packed in _opening_links() and not is_serving() else packed


@cache
def _opening_links() -> set[str | None]:
    return {lessons.to_link(in_language(Lesson.opening(), language)) for language in LANGUAGES}


def _withheld(lesson: Lesson) -> str | None:
    settings = lessons.to_link(lesson.without_table(), withheld=True)
    return settings or lessons.to_link(Lesson.opening(), withheld=True)


def _query(session: Session, state: str | None, **place: int) -> str:
    parts = {"lang": session.language, "s": state, **place}
    return "?" + urlencode({name: value for name, value in parts.items() if value})
