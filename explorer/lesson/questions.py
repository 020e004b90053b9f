"""The question that a lesson asks on the Practice page, and the marking of answers to it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from explorer.lesson import Lesson
from explorer.lesson.given import BLANK, GivenSettings
from explorer.lesson.practice import LONGEST_ANSWER, PracticeSettings
from explorer.locales import Message
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.mistakes import MISTAKE_NAMES
from explorer.models.core.options import Options
from explorer.models.core.steps import WorkedStep
from explorer.models.given.templates import from_counts, problems
from explorer.models.given.typed import TypedModel
from explorer.tables.dataset import Dataset
from explorer.teaching.classifying import from_given, from_rows
from explorer.teaching.exercise import Exercise
from explorer.teaching.marking import Mark, Verdict, marks
from explorer.teaching.variants import variant_of_given, variant_of_rows


@dataclass(frozen=True)
class MarkedStep:
    name: str  # the key of its answer, which is stored and never translated
    title: str  # what is shown for it, which may be a Message
    typed: str
    verdict: Verdict | Literal["empty"]
    mistakes: Mapping[
        str, Message
    ]  # the common mistakes that give this answer: names by stable key

    @property
    def earns_mark(self) -> bool:
        """Whether the answer is right, or wrong only because of an earlier error."""
        return self.verdict in ("right", "carried")


def marked(lesson: Lesson, student: str, typed: Mapping[str, str]) -> list[MarkedStep]:
    """Generate the lesson's question for a student, and mark every one of its steps.

    `typed` holds the answers by step. The name and the attempts stored in the lesson are ignored.
    A wrong answer may be explained by several common mistakes, or by none.
    Raises InputError if the lesson makes no question.
    """
    exercise = Question.of(lesson.changed(PracticeSettings, {"student": student})).exercise()
    texts = {step.name: typed.get(step.name, "")[:LONGEST_ANSWER] for step in exercise.steps}
    found = marks(exercise, texts)
    return [_marked_step(step, texts[step.name], found.get(step.name)) for step in exercise.steps]


def _marked_step(step: WorkedStep, text: str, mark: Mark | None) -> MarkedStep:
    title = step.title or step.name
    if mark is None:
        return MarkedStep(step.name, title, text, "empty", {})
    mistakes: dict[str, Message] = {key: MISTAKE_NAMES[key] for key in mark.mistakes}
    return MarkedStep(step.name, title, text, mark.verdict, mistakes)


@dataclass(frozen=True)
class Question:
    """The parts of a lesson on which its exercise depends. It is hashable, for caching."""

    settings: PracticeSettings
    data: Dataset
    options: Options
    query: tuple[tuple[str, str], ...]
    given: GivenSettings

    @staticmethod
    def of(lesson: Lesson) -> "Question":
        given = lesson.given.on_show()
        given = replace(given, edited=given.edited and replace(given.edited, losses=None))
        settings = replace(lesson.practice, attempts=())
        return Question(settings, lesson.data, lesson.options, tuple(lesson.query.items()), given)

    def exercise(self, language: str = "en") -> Exercise:
        if self.settings.topic != "query":
            return self.settings.exercise(self.data, self.options.alpha, self.options)
        return self._from_query(self.settings.variant, language)

    def variant(self, number: int, language: str = "en") -> Exercise:
        """Return one of a worksheet's variants. Number 0 is the question itself."""
        if self.settings.topic == "query":
            return self._from_query(number or None, language)
        settings = replace(self.settings, seed=self.settings.seed + number, student="")
        return replace(self, settings=settings).exercise(language)

    def _from_query(self, seed: int | None, language: str) -> Exercise:
        """Make an exercise of the first page's query, or a variant of it if there is a seed."""
        if not self.given.on:
            rows = self.data, self.options, dict(self.query)
            return from_rows(*rows) if seed is None else variant_of_rows(*rows, seed)
        # A textbook's problem is translated, but its answers' keys use the English names.
        english, shown = (
            from_given(typed) if seed is None else variant_of_given(typed, seed)
            for typed in (self._given_model("en"), self._given_model(language))
        )
        pairs = zip(english.steps, shown.steps, strict=True)
        return replace(
            shown, steps=[replace(step, title=translated.name) for step, translated in pairs]
        )

    def _given_model(self, language: str) -> TypedModel:
        """Return the given probabilities: edited, from a textbook, or counted from the table."""
        given = self.given
        if given.edited:
            return given.edited
        if problem := problems().get(given.start or ""):
            return problem.typed[language].asking(given.asked)
        if given.start == BLANK:
            return TypedModel.blank()
        typed, _note = from_counts(fitted(self.data, self.options), dict(self.query))
        return typed.asking(given.asked)
