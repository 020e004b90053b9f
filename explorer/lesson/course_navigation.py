"""Enter and leave the steps of a course, preserving the user's own work and their answers."""

from dataclasses import replace
from hashlib import sha256
from uuid import uuid4

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.course import Course, Courses, CourseStep, Sitting, Tour, TourKind
from explorer.lesson.link_state import needed_by
from explorer.lesson.practice import Attempt, PracticeSettings, answer_key
from explorer.lesson.questions import Question
from explorer.teaching.exercise import Exercise

MOST_ANSWERED = 200  # questions; a student who tries other names meets other variants


def as_step(route: str, lesson: Lesson, is_question: bool) -> CourseStep:
    """Make a course step of a page, without the name and answers that the teacher tried."""
    practice = replace(lesson.practice, is_set=is_question, student="", attempts=())
    shown = needed_by(route, replace(lesson, practice=practice))
    if shown.data.open_candidates:  # settle the class column, so that students are not asked
        shown = shown.with_role(shown.data.target, "class")
    step = CourseStep(route, replace(shown, presenting=False, revealed=None, to_predict=None))
    if step.is_question:
        Question.of(step.lesson).exercise()  # raises InputError if there is no question
    return step


def fingerprint(lesson: Lesson) -> str | None:
    """Return a digest of the question's answer key, or None if the lesson makes no question."""
    exercise = exercise_for(lesson)
    return fingerprint_of(exercise) if exercise else None


def fingerprint_of(exercise: Exercise) -> str:
    return sha256("\n".join(answer_key(exercise)).encode(errors="replace")).hexdigest()[:16]


def exercise_for(lesson: Lesson, language: str = "en") -> Exercise | None:
    """Draw a lesson's exercise, or return None if it makes no question."""
    try:
        return Question.of(lesson).exercise(language)
    except InputError:
        return None


def _fingerprint_and_attempt(lesson: Lesson) -> tuple[str, Attempt] | None:
    if not (exercise := exercise_for(lesson)):
        return None
    return fingerprint_of(exercise), lesson.practice.attempt_at(lesson.practice.name_of(exercise))


def set_for(step: CourseStep, student: str) -> Lesson:
    """Return a step's lesson for one student, with no attempts."""
    return step.lesson.changed(PracticeSettings, {"student": student, "attempts": ()})


def is_answering(lesson: Lesson) -> bool:
    """Return whether a student is at a question of a course."""
    return bool(lesson.tour and lesson.tour.kind == "course" and lesson.tour.given.is_question)


def courses_in(lesson: Lesson) -> Courses:
    """Return the user's courses, with the name and the answers that are on the screen."""
    sitting = lesson.courses.sitting
    if not (sitting and is_answering(lesson)):
        return lesson.courses
    answers = dict(sitting.answers)
    match _fingerprint_and_attempt(_original_question(lesson)):
        case (question, attempt) if attempt.typed or attempt.helped:
            if sitting.is_handed_in and lesson.practice.holds_back:
                before = answers.get(question, Attempt("")).typed
                sitting = replace(sitting, is_revised=sitting.is_revised or attempt.typed != before)
            answers[question] = attempt
    latest = dict(list(answers.items())[-MOST_ANSWERED:])
    student = lesson.practice.student or sitting.student
    return replace(lesson.courses, sitting=replace(sitting, student=student, answers=latest))


def handed_in_like(lesson: Lesson, now: Lesson) -> Lesson:
    """Keep a lesson from the history handed in, since Undo cannot take back a saved file."""
    if not (now.courses.sitting and now.courses.sitting.is_handed_in):
        return lesson
    latest, put_back = courses_in(now).sitting, courses_in(lesson).sitting
    if not (latest and put_back and latest.id == put_back.id):
        return lesson
    is_changed = latest.course.holds_back and _typed(latest) != _typed(put_back)
    kept = replace(put_back, is_handed_in=True, is_revised=latest.is_revised or is_changed)
    return lesson.changed(Courses, {"sitting": kept})


def _typed(sitting: Sitting) -> dict[str, object]:
    return {key: attempt.typed for key, attempt in sitting.answers.items() if attempt.typed}


def _original_question(lesson: Lesson) -> Lesson:
    """Return the question as the teacher set it, with the student's current attempts."""
    assert lesson.tour
    asked = set_for(lesson.tour.given, lesson.practice.student)
    return asked.changed(PracticeSettings, {"attempts": lesson.practice.attempts})


def own_lesson(now: Lesson) -> Lesson:
    """Return the user's own work, which during a course is not what is on the screen."""
    if not now.tour:
        return now
    own = now.tour.own
    if not is_answering(now):  # an exercise that is not handed in is the user's own
        own = own.changed(PracticeSettings, {"attempts": now.practice.attempts})
    return _carried_over(now, own, courses_in(now))


def in_tour(now: Lesson, route: str, kind: TourKind, course: Course, number: int) -> Lesson:
    """Return the lesson that shows a step. `route` is the page that the user is on."""
    own, step = own_lesson(now), course.steps[number]
    own_route = now.tour.own_route if now.tour else route
    tour = Tour(kind, course, number, replace(own, courses=Courses()), own_route)
    shown = step.lesson.changed(PracticeSettings, {"attempts": own.practice.attempts})
    if kind == "draft":
        shown = shown.changed(PracticeSettings, {"is_set": False})
    shown = replace(shown, tour=tour, shares_table=course.shares_tables, origin=uuid4().hex)
    return _carried_over(now, shown, own.courses)


def in_course(now: Lesson, route: str, sitting: Sitting) -> Lesson:
    """Return the lesson that shows a student their step, and what they have answered there."""
    return with_sitting(in_tour(now, route, "course", sitting.course, sitting.step), sitting)


def with_sitting(lesson: Lesson, sitting: Sitting) -> Lesson:
    """Put a sitting in the lesson, and show its name and answers if a question is open."""
    if lesson.tour and is_answering(lesson):
        asked = set_for(lesson.tour.given, sitting.student)
        attempt = sitting.answers.get(fingerprint(asked) or "")
        practice = replace(asked.practice, attempts=(attempt,) if attempt else ())
        lesson = replace(lesson, practice=practice)
    return lesson.changed(Courses, {"sitting": sitting})


def has_strayed(lesson: Lesson, route: str) -> bool:
    """Return whether a student has left their question's page, or changed what it asks."""
    if not (lesson.tour and is_answering(lesson)):
        return False
    asked = set_for(lesson.tour.given, lesson.practice.student)
    if route != lesson.tour.route:
        return True
    return Question.of(lesson) != Question.of(asked) and fingerprint(lesson) != fingerprint(asked)


def sitting_for(now: Lesson, course: Course, number: int) -> Sitting:
    """Resume the user's sitting if it is of any version of this course, or else start one."""
    sitting = courses_in(now).sitting
    if sitting and sitting.course.id == course.id:
        return replace(sitting, course=course, step=number)
    return Sitting(course, number)


def _carried_over(now: Lesson, lesson: Lesson, courses: Courses) -> Lesson:
    """Carry presentation mode over to another lesson, with its answers hidden if any have been."""
    revealed: dict[str, int] | None = None if now.revealed is None else {}
    return replace(lesson, presenting=now.presenting, revealed=revealed, courses=courses)
