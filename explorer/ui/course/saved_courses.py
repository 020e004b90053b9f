"""The courses saved in the browser: a teacher's drafts, and a student's answers.

Each has its own entry, so that it outlives the tab and does not depend on the open table.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from explorer.errors import InputError
from explorer.lesson import course_navigation
from explorer.lesson.course import Course, Courses, Sitting, in_language
from explorer.lesson.practice import person
from explorer.locales import Message
from explorer.storage import course_records
from explorer.ui.controls.recent_work import RecentWork
from explorer.ui.course import drafting
from explorer.ui.runtime.download_stream import ReusableDownload
from explorer.ui.session import Session

PREFIX = "course-"  # of their keys in the browser's list


@dataclass(frozen=True)
class Label:
    course: str  # its id
    title: str
    steps: int
    student: str | None = None  # None for a draft


@dataclass
class SavedCourses:
    labels: dict[str, Label] = field(default_factory=dict)  # by key, the newest first
    offers: dict[str, ReusableDownload] = field(default_factory=dict)  # of large tables, by name


def for_browser(session: Session) -> list[dict[str, Any]]:
    """Return an entry for each of the user's courses, and offer their snapshots for download."""
    saved, courses = session.view(SavedCourses), course_navigation.courses_in(session.lesson)
    entries, offers = [], {}
    both: list[Course | Sitting | None] = [courses.draft, courses.sitting]
    for work in filter(None, both):
        record = course_records.to_record(work)
        for name, text in record.bases.items():
            offers[name] = saved.offers.get(name) or ReusableDownload(partial(str, text))
        entries.append(
            {
                "key": _key(work),
                "label": asdict(_label(work, session.language)),
                "listed": work.has_answers if isinstance(work, Sitting) else bool(work.work),
                "bases": {name: offers[name].path for name in record.bases},
                "text": record.text,
            }
        )
    saved.offers = offers
    return entries


def _key(work: Course | Sitting) -> str:
    return _answers_key(work.id) if isinstance(work, Sitting) else f"{PREFIX}draft-{work.work}"


def _answers_key(sitting_id: str) -> str:
    return f"{PREFIX}answers-{sitting_id}"


def _label(work: Course | Sitting, language: str) -> Label:
    course, student = (work.course, work.name) if isinstance(work, Sitting) else (work, None)
    return Label(course.id, in_language(course.title, language), len(course.steps), student)


def earlier_drafts(session: Session) -> dict[str, Label]:
    """List the saved drafts that have steps, other than the open one."""
    draft = session.lesson.courses.draft
    labels = session.view(SavedCourses).labels.items()
    others = [(key, label) for key, label in labels if not (draft and key == _key(draft))]
    return {key: label for key, label in others if label.student is None and label.steps}


def earlier_answers(session: Session) -> dict[str, Label]:
    """Find the latest saved answers to this course that may be this student's."""
    if not (taken := session.lesson.courses.sitting):
        return {}
    known = {_answers_key(sitting_id) for sitting_id in (taken.id, *taken.merged)}
    saved = {
        key: label
        for key, label in session.view(SavedCourses).labels.items()
        if label.course == taken.course.id and label.student is not None and key not in known
    }
    now = course_navigation.courses_in(session.lesson).sitting if saved else None
    name = person(now.name) if now else ""
    for key, label in saved.items():
        if not name or person(label.student or "") in (name, ""):
            return {key: label}
    return {}


def ask_for(session: Session, key: str) -> None:
    """Ask the browser to send back a saved entry."""
    session.view(RecentWork).wanted = key


def open_saved(session: Session, text: str, bases: Mapping[str, bytes]) -> None:
    """Open the entry that the browser sent. Answers go into the current version of the course."""
    work, lost = course_records.from_record(text, bases)
    tour = session.lesson.tour
    if isinstance(work, Course):
        drafting.take_up(session, work)
    elif tour and tour.course.id == work.course.id:
        sitting = replace(work, course=tour.course, step=min(work.step, len(tour.course.steps) - 1))
        now = course_navigation.courses_in(session.lesson).sitting
        if now and now.has_answers:
            sitting = sitting.with_later(now)
        session.move(course_navigation.in_course(session.lesson, session.route, sitting))
    session.problem = lost


def after_reload(
    texts: Sequence[str], bases: Mapping[str, bytes]
) -> tuple[Courses, Message | None]:
    """Restore the tab's courses. One that cannot be read is reported, and the rest still open."""
    courses, lost = Courses(), None
    for text in texts:
        try:
            work, missing = course_records.from_record(text, bases)
        except InputError as error:
            lost = error.message
        else:
            lost = lost or missing
            if isinstance(work, Course):
                courses = replace(courses, draft=work)
            else:
                courses = replace(courses, sitting=work)
    return courses, lost
