"""Move through the tour or a course. Each move is one step of Undo."""

from dataclasses import dataclass, replace

from explorer.lesson import course_navigation
from explorer.lesson.course import Courses
from explorer.storage import courses
from explorer.ui.session import Session


@dataclass
class Bookmark:
    step: int = 0  # at which the built-in tour was left


def take_tour(session: Session, number: int) -> None:
    session.move(
        course_navigation.in_tour(session.lesson, session.route, "tour", courses.tour(), number)
    )


def go(session: Session, number: int) -> None:
    """Go to a step of the course that runs, or else of the tour."""
    tour = session.lesson.tour
    if tour and tour.kind == "course":
        session.open_course(tour.course, number)
    else:
        take_tour(session, number)


def turn(session: Session, by: int) -> None:
    """Move a number of steps forward or back. Do nothing past either end, or outside a course."""
    tour = session.lesson.tour
    if tour and tour.kind != "draft" and 0 <= tour.step + by < len(tour.course.steps):
        go(session, tour.step + by)


def leave(session: Session, resume_at: int) -> None:
    """Return to the user's own work, and remember the step at which to resume."""
    if not (tour := session.lesson.tour):
        return
    own_work = course_navigation.own_lesson(session.lesson)
    if tour.kind == "tour":
        session.view(Bookmark).step = resume_at
    elif tour.kind == "course" and own_work.courses.sitting:
        own_work = own_work.changed(
            Courses, {"sitting": replace(own_work.courses.sitting, step=resume_at)}
        )
    session.move(own_work)


def return_to(session: Session, course_id: str | None, number: int, route: str) -> None:
    """Follow the browser's Back or Forward, to a page of a step or else out of the course."""
    tour, sitting = session.lesson.tour, session.lesson.courses.sitting
    if tour and (tour.course.id, tour.step) == (course_id, number):
        pass
    elif course_id == courses.tour().id and number < len(courses.tour().steps):
        take_tour(session, number)
    elif sitting and course_id == sitting.course.id and number < len(sitting.course.steps):
        session.open_course(sitting.course, number)
    elif tour:
        leave(session, tour.step)
    session.destination = route
