"""The courses that the browser keeps: one being written, and a student's answers to one.

Each is listed by itself, so that it outlives the tab, and whichever table was on the screen.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from explorer.errors import InputError
from explorer.lesson import course_navigation
from explorer.lesson.course import Course, Courses, Sitting, in_language
from explorer.locales import Message
from explorer.storage import course_records
from explorer.ui.controls.recent_work import RecentWork
from explorer.ui.course import drafting
from explorer.ui.runtime.download_stream import StandingOffer
from explorer.ui.session import Session

PREFIX = "course-"  # of their keys in the browser's list


@dataclass(frozen=True)
class Label:
    course: str  # its id
    title: str
    steps: int
    student: str | None = None  # None for a draft


@dataclass
class Kept:
    labels: dict[str, Label] = field(default_factory=dict)  # by key, the newest first
    offers: dict[str, StandingOffer] = field(default_factory=dict)  # of large tables, by name


def for_browser(session: Session) -> list[dict[str, Any]]:
    """Return an entry for each of the user's courses, and offer the browser their tables."""
    kept, courses = session.view(Kept), course_navigation.courses_in(session.lesson)
    entries, offers = [], {}
    both: list[Course | Sitting | None] = [courses.draft, courses.sitting]
    for own in filter(None, both):
        record = course_records.to_record(own)
        for name, text in record.bases.items():
            offers[name] = kept.offers.get(name) or StandingOffer(partial(str, text))
        entries.append(
            {
                "key": _key(own),
                "label": asdict(_label(own, session.language)),
                "listed": own.has_answers if isinstance(own, Sitting) else bool(own.work),
                "bases": {name: offers[name].path for name in record.bases},
                "text": record.text,
            }
        )
    kept.offers = offers
    return entries


def _key(own: Course | Sitting) -> str:
    return f"{PREFIX}answers-{own.id}" if isinstance(own, Sitting) else f"{PREFIX}draft-{own.work}"


def _label(own: Course | Sitting, language: str) -> Label:
    course, student = (own.course, own.name) if isinstance(own, Sitting) else (own, None)
    return Label(course.id, in_language(course.title, language), len(course.steps), student)


def earlier_drafts(session: Session) -> dict[str, Label]:
    draft = session.lesson.courses.draft
    labels = session.view(Kept).labels.items()
    others = [(key, own) for key, own in labels if not (draft and key == _key(draft))]
    return {key: own for key, own in others if own.student is None and own.steps}


def earlier_answers(session: Session) -> dict[str, Label]:
    """Find the last answers that were typed to this course, until the user types their own."""
    if not (sitting := session.lesson.courses.sitting):
        return {}
    for key, own in session.view(Kept).labels.items():
        if own.course == sitting.course.id and own.student is not None and key != _key(sitting):
            now = course_navigation.courses_in(session.lesson).sitting
            return {} if now and now.has_answers else {key: own}
    return {}


def ask_for(session: Session, key: str) -> None:
    session.view(RecentWork).wanted = key


def take_back(session: Session, text: str, bases: Mapping[str, bytes]) -> None:
    """Open the entry that was asked for. Answers are taken into the course as it is now."""
    own, lost = course_records.from_record(text, bases)
    tour = session.lesson.tour
    if isinstance(own, Course):
        drafting.take_up(session, own)
    elif tour and tour.course.id == own.course.id:
        sitting = replace(own, course=tour.course, step=min(own.step, len(tour.course.steps) - 1))
        session.move(course_navigation.in_course(session.lesson, session.route, sitting))
    session.problem = lost


def after_reload(
    texts: Sequence[str], bases: Mapping[str, bytes]
) -> tuple[Courses, Message | None]:
    """Read the tab's own courses. One that is lost does not take the user's other work with it."""
    courses, lost = Courses(), None
    for text in texts:
        try:
            own, missing = course_records.from_record(text, bases)
        except InputError as error:
            lost = error.message
        else:
            lost = lost or missing
            if isinstance(own, Course):
                courses = replace(courses, draft=own)
            else:
                courses = replace(courses, sitting=own)
    return courses, lost
