"""The changes that a teacher makes to their course. Each is one step of Undo."""

from collections.abc import Mapping
from dataclasses import replace

from explorer.lesson import course_navigation
from explorer.lesson.course import Course, Courses, CourseStep, new_id
from explorer.lesson.hand_ins import HandIn
from explorer.storage import courses
from explorer.ui.course import running
from explorer.ui.session import Session


def draft_of(session: Session) -> Course:
    return session.lesson.courses.draft or Course()


def is_trying(session: Session) -> bool:
    """Say whether the course on the screen is the one that is being written."""
    tour, draft = session.lesson.tour, session.lesson.courses.draft
    return bool(tour and draft and tour.course.id == draft.id)


def revise(session: Session, course: Course) -> None:
    is_saved = course.is_saved and courses.is_same(course, draft_of(session))
    take_up(session, replace(course, work=course.work or new_id(), is_saved=is_saved))


def has_unsaved_changes(session: Session) -> bool:
    draft = draft_of(session)
    return bool(draft.steps) and not draft.is_saved


def note_saved(session: Session) -> None:
    """Note that a file now holds the course. This is no step of Undo."""
    saved = replace(draft_of(session), is_saved=True)
    session.lesson = session.lesson.changed(Courses, {"draft": saved})


def keep_hand_ins(session: Session, hand_ins: Mapping[str, HandIn]) -> None:
    """Change the files to be marked, which leaves the course and the page as they are."""
    draft = draft_of(session)
    session.change(Courses, draft=replace(draft, hand_ins=hand_ins, work=draft.work or new_id()))


def begin(session: Session, course: Course) -> None:
    """Start from a course. An old file of one never replaces the newer one in the browser."""
    waiting = draft_of(session).hand_ins.items()
    answers = {name: handed for name, handed in waiting if handed.course == course.id}
    take_up(session, replace(course, work=new_id() if answers else "", hand_ins=answers))


def take_up(session: Session, course: Course) -> None:
    """Make this the course that is being written. Raises InputError if it is past a limit."""
    courses.check(course)
    session.change(Courses, draft=course)
    tour = session.lesson.tour
    if not (tour and is_trying(session)):
        return
    if tour.kind == "course" and course.steps:
        session.open_course(course, min(tour.step, len(course.steps) - 1))
    else:
        running.leave(session, 0)


def put(session: Session, number: int, step: CourseStep) -> None:
    revise(session, draft_of(session).with_step(number, step))


def copy_tour(session: Session) -> None:
    begin(session, replace(courses.tour(), id=new_id()))


def open_page(session: Session, number: int) -> None:
    """Show a step's page to be changed, with the teacher's other work set aside."""
    draft = draft_of(session)
    session.move(course_navigation.in_tour(session.lesson, session.route, "draft", draft, number))


def save_page(session: Session) -> None:
    """Make what is on the screen the step that is being changed."""
    if not (tour := session.lesson.tour):
        return
    old = tour.given
    is_question = old.is_question or old.route != "practice" or session.lesson.practice.is_set
    # A question's table and options are changed on the first page, and it is still a question.
    route = old.route if old.is_question else session.route
    new = course_navigation.as_step(route, session.lesson, is_question)
    put(session, tour.step, replace(new, caption=old.caption, task=old.task))
