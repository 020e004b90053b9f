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
    """Return whether the course on the screen is the one that is being written."""
    tour, draft = session.lesson.tour, session.lesson.courses.draft
    return bool(tour and draft and tour.course.id == draft.id)


def revise(session: Session, course: Course) -> None:
    """Replace the draft by an edited version, and note whether a saved file still matches it."""
    is_saved = course.is_saved and courses.is_same(course, draft_of(session))
    take_up(session, replace(course, work=course.work or new_id(), is_saved=is_saved))


def has_unsaved_changes(session: Session) -> bool:
    draft = draft_of(session)
    return bool(draft.steps) and not draft.is_saved


def note_saved(session: Session) -> None:
    """Record that the course has been saved to a file. This adds nothing to Undo."""
    saved = replace(draft_of(session), is_saved=True)
    session.lesson = session.lesson.changed(Courses, {"draft": saved})


def keep_hand_ins(session: Session, hand_ins: Mapping[str, HandIn]) -> None:
    """Replace the hand-ins to be marked, leaving the course and the page as they are."""
    draft = draft_of(session)
    session.change(Courses, draft=replace(draft, hand_ins=hand_ins, work=draft.work or new_id()))


def begin(session: Session, course: Course) -> None:
    """Start a new draft from a course, keeping the hand-ins that answer it.

    The draft gets a new key, so that an old file never replaces a newer course in the browser.
    """
    hand_ins = draft_of(session).hand_ins.items()
    matching = {name: handed for name, handed in hand_ins if handed.course == course.id}
    take_up(session, replace(course, work=new_id() if matching else "", hand_ins=matching))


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
    """Replace a step of the draft, or add one after the last."""
    revise(session, draft_of(session).with_step(number, step))


def copy_tour(session: Session) -> None:
    begin(session, replace(courses.tour(), id=new_id()))


def open_page(session: Session, number: int) -> None:
    """Open a step's page for editing, and set the teacher's other work aside."""
    draft = draft_of(session)
    session.move(course_navigation.in_tour(session.lesson, session.route, "draft", draft, number))


def save_page(session: Session) -> None:
    """Save what is on the screen as the step that is being edited."""
    if not (tour := session.lesson.tour):
        return
    old = tour.given
    is_question = old.is_question or old.route != "practice" or session.lesson.practice.is_set
    # A question's table and options are changed on the first page, and it is still a question.
    route = old.route if old.is_question else session.route
    new = course_navigation.as_step(route, session.lesson, is_question)
    put(session, tour.step, replace(new, caption=old.caption, task=old.task))
