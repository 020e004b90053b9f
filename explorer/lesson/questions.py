"""The question that a lesson asks on the Practice page."""

from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass, field, replace

from explorer import locales
from explorer.lesson import Lesson
from explorer.lesson.link_state import needed_by
from explorer.lesson.pages import problem_of
from explorer.lesson.practice import PracticeSettings
from explorer.teaching.exercise import Exercise


@dataclass(frozen=True)
class Question:
    """The parts of a lesson on which its exercise depends. It is hashable, for caching."""

    settings: PracticeSettings
    lesson: Lesson = field(hash=False)

    @staticmethod
    def of(lesson: Lesson) -> "Question":
        settings = replace(lesson.practice, attempts=())
        unanswered = replace(lesson, practice=settings, presenting=False)
        return Question(settings, needed_by("practice", unanswered))

    def exercise(self, language: str = "en") -> Exercise:
        settings, options = self.settings, self.lesson.options
        if settings.topic == "query":
            return self._of_page(settings.variant, language)
        return settings.exercise(self.lesson.data, options.alpha, options)

    def variant(self, number: int, language: str = "en") -> Exercise:
        """Return one of a worksheet's variants. Number 0 is the question itself."""
        if self.settings.topic == "query":
            return self._of_page(number or None, language)
        settings = replace(self.settings, seed=self.settings.seed + number, student="")
        return replace(self, settings=settings).exercise(language)

    def _of_page(self, seed: int | None, language: str) -> Exercise:
        """Make an exercise of a page's own problem, or a variant of it if there is a seed."""

        def build() -> Exercise:
            return problem_of(self.lesson).exercise(self.lesson, seed)

        english = _in_language("en", build)
        return english if language == "en" else _translated(english, _in_language(language, build))


def _in_language(language: str, build: Callable[[], Exercise]) -> Exercise:
    context = copy_context()
    context.run(locales.language.set, language)
    return context.run(build)


def _translated(english: Exercise, shown: Exercise) -> Exercise:
    """Show a textbook's problem under its translated names. Its answers' keys stay English."""
    steps = [
        replace(step, title=twin.title or twin.name, hint=twin.hint, choices=twin.choices)
        for step, twin in zip(english.steps, shown.steps, strict=True)
    ]
    return replace(shown, steps=steps)
