"""What the Practice page is set to, and what the student has typed there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal
from zlib import crc32

from explorer.models.practice.exercises import Exercise, Topic, fresh, from_table
from explorer.tables.dataset import Dataset

KEPT_ATTEMPTS = 100


@dataclass(frozen=True)
class Attempt:
    """What a student has typed into one exercise, by step."""

    exercise: str  # as PracticeSettings.name_of gives it
    typed: Mapping[str, str] = field(default_factory=dict)
    helped: Mapping[str, int] = field(default_factory=dict)  # 1 for the hint, 2 for the solution


@dataclass(frozen=True)
class PracticeSettings:
    topic: Topic | Literal["own"] = "counts"
    seed: int = 0
    attempts: tuple[Attempt, ...] = ()  # the oldest first

    def exercise(self, data: Dataset, alpha: float) -> Exercise:
        if self.topic == "own":
            return from_table(data.table, data.target, data.kinds, alpha, self.seed)
        return fresh(self.topic, self.seed)

    def name_of(self, exercise: Exercise) -> str:
        """Name an exercise. One on the user's own table changes with that table."""
        if self.topic != "own":
            return f"{self.topic} {self.seed}"
        answers = [f"{step} {float(value):.9g}" for step, value in exercise.values().items()]
        return f"own {self.seed} {crc32(' '.join(answers).encode())}"

    def attempt_at(self, name: str) -> Attempt:
        return next((old for old in self.attempts if old.exercise == name), Attempt(name))

    def attempts_with(self, attempt: Attempt) -> tuple[Attempt, ...]:
        others = [old for old in self.attempts if old.exercise != attempt.exercise]
        return (*others, attempt)[-KEPT_ATTEMPTS:]
