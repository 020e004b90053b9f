"""The settings of the Practice page, and the answers that the student has typed there."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, Literal, get_args
from zlib import crc32

from explorer.models.core.options import Options
from explorer.tables.dataset import Dataset
from explorer.teaching.exercise import Exercise
from explorer.teaching.exercises import Topic, fresh, from_table
from explorer.teaching.free import FreeQuestion

MOST_ATTEMPTS = 100
LONGEST_ANSWER = 40
LONGEST_NAME = 100
# The topics that the user supplies: a row of the table, a page's own problem, and a free question.
OwnTopic = Literal["own", "query", "free"]


def person(name: str) -> str:
    """Normalise a student's name, so that letter case and spaces do not matter."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def answer_key(exercise: Exercise) -> list[str]:
    """List each step's key with its right value. A digest of these lines identifies a question.

    The digest and the keys are stored in hand-ins, browsers and lessons. So a key is notation
    around the data's own names, such as p(sky=rain | y=no), and never a Message. To show a step
    differently, give it a title. tests/released/test_answers.py pins every kind of key.
    """
    if exercise.text:  # the key holds a free question's words, and its answer may be corrected
        return list(exercise.values())
    return [f"{step} {float(value):.9g}" for step, value in exercise.values().items()]


@dataclass(frozen=True)
class Attempt:
    """What a student has typed into one exercise, by step."""

    exercise: str  # as PracticeSettings.name_of gives it
    typed: Mapping[str, str] = field(default_factory=dict)
    helped: Mapping[str, int] = field(default_factory=dict)  # 1 for the hint, 2 for the solution

    @property
    def is_on_own_data(self) -> bool:
        return self.exercise.startswith(get_args(OwnTopic))

    def filled(self, exercise: Exercise) -> int:
        """Count the steps in which something has been entered."""
        return sum(bool(self.typed.get(step.name, "").strip()) for step in exercise.steps)


@dataclass(frozen=True)
class PracticeSettings:
    topic: Topic | OwnTopic = "counts"
    seed: int = 0
    attempts: tuple[Attempt, ...] = ()  # the oldest first
    hints: bool = True
    solutions: bool = True
    variants: bool = False  # whether each student gets their own
    student: str = ""  # the name that seeds the student's variant
    is_set: bool = False  # the page shows only the question, and nothing that changes it
    conventions: Options | None = None  # fixed for this exercise. None follows the first page
    page: str = ""  # the route of the page whose problem is asked, if the topic is "query"
    naive_bayes_only: bool = False  # whether that ignores the first page's losses, and its GDA
    free: FreeQuestion = field(default_factory=FreeQuestion)
    holds_back: bool = False  # whether right and wrong are hidden until the work is handed in

    @property
    def can_be_revealed(self) -> bool:
        """Whether presenting works the steps, as it must not for a student who waits for marks."""
        return self.solutions and not (self.is_set and self.holds_back)

    @property
    def has_variants(self) -> bool:
        return self.variants and self.topic != "free"

    @property
    def variant(self) -> int | None:
        """Return the student's own seed, if any. Letter case and spaces in a name do not matter."""
        name = person(self.student)
        if not (self.has_variants and name):
            return None
        digest = sha256(f"{self.seed} {name}".encode(errors="replace")).digest()
        return int.from_bytes(digest[:4])

    @property
    def drawn_from(self) -> int:
        """The seed of the exercise: the student's variant, or else the shared seed."""
        return self.seed if self.variant is None else self.variant

    def asking(self, topic: Any, page: str = "") -> "PracticeSettings":
        """Turn to another topic, or to a page's own problem. It follows the options from now on."""
        return replace(self, topic=topic, page=page, conventions=None, naive_bayes_only=False)

    def exercise(self, data: Dataset, alpha: float, options: Options | None = None) -> Exercise:
        """Draw the topic's exercise. For a page's own problem, see `lesson.questions`."""
        assert self.topic != "query"
        if self.topic == "free":
            return self.free.exercise()
        followed = self.conventions or options or Options()
        if self.topic == "own":
            return from_table(data, replace(followed, alpha=alpha), self.drawn_from)
        return fresh(self.topic, self.drawn_from, followed)

    def name_of(self, exercise: Exercise) -> str:
        """Return the key under which an attempt is stored. On the user's data it has a checksum."""
        name = f"{self.topic} {self.drawn_from}"
        if not Attempt(name).is_on_own_data:
            return name
        return f"{name} {crc32(' '.join(answer_key(exercise)).encode())}"

    def attempt_at(self, name: str) -> Attempt:
        return next((old for old in self.attempts if old.exercise == name), Attempt(name))

    def attempts_with(self, attempt: Attempt) -> tuple[Attempt, ...]:
        """Return the attempts with this one as the newest, in place of any at its exercise."""
        others = [old for old in self.attempts if old.exercise != attempt.exercise]
        return (*others, attempt)[-MOST_ATTEMPTS:]
