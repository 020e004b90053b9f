"""AODE's last step before the posterior: the mean of the parents' products."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from explorer.figures import numbers
from explorer.figures.description import result
from explorer.models.classifiers.insight import log_sum_of
from explorer.models.core.answer import Answer

READABLE_PARENTS = 8  # of more, the fractions are too long to read


@dataclass(frozen=True)
class Mean:
    """A mean is p(x, y) of one class."""

    k: int
    label: str
    addends: dict[str, str]  # by parent
    rest: str  # the sum for the parents that are not on show; empty if there are none
    count: int
    relation: str
    value: str
    also: str


def describe_means(answer: Answer, parents: Sequence[str], classes: Sequence[int]) -> list[Mean]:
    """Describe some classes' means. Parents that are not listed are added into one number."""
    others = [name for name in answer.summands if name not in parents]
    is_short = not others and len(parents) <= READABLE_PARENTS
    worked = {name: answer.summands[name].worked() for name in parents} if is_short else {}

    def mean(k: int) -> Mean:
        label = list(answer.joint)[k]
        addends = _fractions(worked, label) or {
            name: _decimal(answer.summands[name].logs[k]) for name in parents
        }
        rest = _decimal(log_sum_of(answer, others, k)) if others else ""
        return Mean(k, label, addends, rest, len(answer.summands), *result(answer, label))

    return [mean(k) for k in classes]


def _fractions(worked: dict[str, Answer], label: str) -> dict[str, str]:
    """Write every product as a fraction, or none: a sum does not mix them with decimals."""
    if any(label in own.undefined for own in worked.values()):
        return {}
    exact = {name: numbers.exact(own.joint[label]) or "" for name, own in worked.items()}
    return exact if all(exact.values()) else {}


def _decimal(log: float) -> str:
    return "0/0" if math.isnan(log) else numbers.from_log(log)
