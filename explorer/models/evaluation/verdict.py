"""Which of the compared models is best, and whether the rows can tell."""

from collections.abc import Mapping
from dataclasses import dataclass

from explorer.models.evaluation.folds import LEAVE_ONE_OUT
from explorer.models.evaluation.scores import Scores, clearly_better


@dataclass(frozen=True, eq=False)
class Verdict:
    ranked: list[Scores]  # the most accurate first; of equals, the one of least log loss
    naive: Scores
    baseline: Scores

    @staticmethod
    def of(scores: Mapping[str, Scores]) -> "Verdict":
        models = [model for key, model in scores.items() if key == "nb" or model.ran]
        models.remove(scores["commonest"])
        ranked = sorted(models, key=lambda model: (-model.accuracy, model.log_loss))
        return Verdict(ranked, scores["nb"], scores["commonest"])

    @property
    def useful(self) -> list[Scores]:
        """The models that clearly beat always guessing the majority class."""
        return [model for model in self.ranked if clearly_better(model, self.baseline)]

    @property
    def best(self) -> Scores:
        return self.ranked[0]

    @property
    def close(self) -> list[Scores]:
        """The others that the best does not clearly beat."""
        return [model for model in self.ranked[1:] if not clearly_better(self.best, model)]

    @property
    def beats_naive(self) -> bool:
        return clearly_better(self.best, self.naive)

    @property
    def has_too_few_rows(self) -> bool:
        return not self.useful and len(self.best.evaluation.y) <= LEAVE_ONE_OUT

    def clearly_beats(self, key: str) -> bool:
        """Return whether the best model is of use, and clearly more accurate than this one."""
        others = (model for model in self.ranked if model.key == key)
        return bool(self.useful) and any(clearly_better(self.best, model) for model in others)
