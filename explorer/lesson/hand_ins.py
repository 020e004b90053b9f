"""What a student hands in: their name and what they typed. A hand-in holds no marks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from explorer.lesson.course import Sitting, in_language
from explorer.lesson.course_navigation import exercise_for, fingerprint, fingerprint_of, set_for


@dataclass(frozen=True)
class Answers:
    """What a student typed into one question."""

    step: int  # counted from 1, in the course as the student had it
    question: str  # its fingerprint
    typed: Mapping[str, str]


@dataclass(frozen=True)
class HandIn:
    course: str  # its id
    title: str
    student: str
    answers: tuple[Answers, ...]
    variant: str | None = None  # the name from which variants were drawn, if it is another
    student_number: str = ""
    is_revised: bool = False  # whether answers were changed after held-back marks were shown

    @property
    def drawn_for(self) -> str:
        """The name from which the student's variants were drawn."""
        return self.student if self.variant is None else self.variant


def hand_in(sitting: Sitting, language: str) -> HandIn:
    """Collect a student's answers. Unanswered questions are listed too, to detect later edits."""
    answers = []
    for number, step in sitting.course.questions.items():
        if question := fingerprint(set_for(step, sitting.student)):
            attempt = sitting.answers.get(question)
            typed = attempt.typed if attempt else {}
            filled = {name: text for name, text in typed.items() if text.strip()}
            answers.append(Answers(number + 1, question, filled))
    title = in_language(sitting.course.title, language)
    variant = None if sitting.signed is None else sitting.student
    return HandIn(
        sitting.course.id,
        title,
        sitting.name,
        tuple(answers),
        variant,
        sitting.student_number,
        sitting.is_revised,
    )


def renamed(sitting: Sitting, name: str) -> Sitting:
    """Change the student's name. Keep the old name's variants if they have been answered."""
    redrawn = replace(sitting, student=name, signed=None)
    before, after = (hand_in(version, "en").answers for version in (sitting, redrawn))
    is_lost = any(answers.typed and answers not in after for answers in before)
    return replace(sitting, signed=name) if is_lost else redrawn


def filled_in(sitting: Sitting) -> dict[int, tuple[int, int]]:
    """Count each question's answers that are filled in, and all of them. Nothing is marked."""
    counts = {}
    for number, step in sitting.course.questions.items():
        if exercise := exercise_for(set_for(step, sitting.student)):
            attempt = sitting.answers.get(fingerprint_of(exercise))
            counts[number] = attempt.filled(exercise) if attempt else 0, len(exercise.steps)
    return counts
