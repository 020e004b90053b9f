"""What the Practice page is set to."""

from dataclasses import dataclass
from typing import Literal

from explorer.models.plane.scene import Seed
from explorer.models.practice.exercises import Exercise, Topic, fresh, from_table
from explorer.tables.dataset import Dataset


@dataclass(frozen=True)
class PracticeSettings:
    topic: Topic | Literal["own"] = "counts"
    seed: Seed = 0

    def exercise(self, data: Dataset, alpha: float) -> Exercise:
        if self.topic == "own":
            return from_table(data.table, data.target, data.kinds, alpha, self.seed)
        return fresh(self.topic, self.seed)
