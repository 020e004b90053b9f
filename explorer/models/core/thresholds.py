"""Decision thresholds for two classes: the range of the posterior in which each action is best."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import compress

from explorer.models.core.answer import Answer, Number
from explorer.models.core.losses import Losses


@dataclass(frozen=True)
class Range:
    """Between two values of the posterior, these actions have the least risk."""

    low: Fraction
    high: Fraction
    actions: tuple[str, ...]  # several only if their losses are the same


def ranges(losses: Losses) -> list[Range]:
    """Cut the posterior, from 0 to 1, wherever the action of least risk changes."""
    # An action's risk is a line in the posterior. Follow the lowest line from left to right.
    lines = [(second, first - second) for first, second in losses.costs]
    found = []
    low = Fraction(0)
    while low < 1:
        lowest = min(lines, key=lambda line: (line[0] + line[1] * low, line[1]))
        height, slope = lowest
        crossings = [(other - height) / (slope - rise) for other, rise in lines if rise < slope]
        high = min([*crossings, Fraction(1)])
        actions = compress(losses.actions, (line == lowest for line in lines))
        found.append(Range(low, high, tuple(actions)))
        low = high
    return found


def needless(losses: Losses) -> list[str]:
    """List the actions that are never the only best choice.

    With two classes those are all that have no range. With more, only those are found that one
    other action dominates: it is no worse in any class, and better in some.
    """
    if len(losses.costs[0]) == 2:
        used = {action for span in ranges(losses) for action in span.actions}
        return [action for action in losses.actions if action not in used]
    matrix = losses.matrix
    dominated = [((matrix <= row).all(axis=1) & (matrix < row).any(axis=1)).any() for row in matrix]
    return [action for action, out in zip(losses.actions, dominated, strict=True) if out]


def prior_odds(answer: Answer) -> Fraction | None:
    """Return p(first class) ÷ p(second class), or None where a prior of zero leaves no ratio."""
    ratios = answer.terms[0].ratios
    if not ratios or not all(ratio.value for ratio in ratios):
        return None
    return ratios[0].value / ratios[1].value


def ratio_at(posterior: Fraction, odds: Fraction) -> Fraction:
    """Return the likelihood ratio that turns these prior odds into this posterior."""
    return posterior / (1 - posterior) / odds


def likelihood_ratio(answer: Answer, odds: Fraction) -> tuple[Number | None, float]:
    """Return p(x | first class) ÷ p(x | second class) if it is exact, and its logarithm."""
    first = next(iter(answer.posterior.values()))
    log = sum(term.logs[0] - term.logs[1] for term in answer.terms[1:])
    return ratio_at(first, odds) if isinstance(first, Fraction) and first < 1 else None, log
