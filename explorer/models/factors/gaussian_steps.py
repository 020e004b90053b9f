"""A Gaussian worked by hand: its mean, its variance, and its density at the query."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from explorer.locales import Message
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import Rule, Values, WorkedStep, always

Names = tuple[str, str]  # of the steps to the mean and to the variance


@dataclass(frozen=True)
class Moments:
    """The summary statistics of one class's numbers."""

    n: float
    mean: float
    scatter: float  # Σ(x − μ)²
    variance: float

    def steps(self, names: Names, ddof: int, rows: float) -> list[WorkedStep]:
        """List the steps to the mean and the variance. `rows` includes those with no number."""
        total = self.n * self.mean
        mistakes: dict[Mistake, Rule] = {
            "undivided": always(total),
            "counted gap": always(total / rows),
        }
        mean = WorkedStep(
            names[0], Message("Average this class's numbers."), always(self.mean), mistakes
        )
        return [mean, self._variance_step(names, ddof)]

    def _variance_step(self, names: Names, ddof: int) -> WorkedStep:
        mean, name = names
        if not self.scatter:
            hint = Message("This class has zero variance, so take the one that the question gives.")
            return WorkedStep(name, hint, always(self.variance))
        divisor = self.scatter / self.variance

        def squares(values: Values) -> float:
            """Σ(x − m)², about whatever mean m the student found."""
            return self.scatter + self.n * (float(values[mean]) - self.mean) ** 2

        def shortcut(values: Values) -> float:
            """Σx² − n·m² is the same sum only if m is right."""
            m = float(values[mean])
            return (self.scatter + self.n * (self.mean - m) * (self.mean + m)) / divisor

        mistakes: dict[Mistake, Rule] = {
            "undivided": squares,
            "root": lambda values: math.sqrt(squares(values) / divisor),
        }
        if ddof:
            mistakes["divisor n"] = lambda values: squares(values) / self.n
        else:
            mistakes["divisor n-1"] = lambda values: squares(values) / (self.n - 1)
        hint = Message(
            "Sum the squared distances from the mean, and divide by {divisor}.",
            divisor="n − 1" if ddof else "n",
        )
        return WorkedStep(
            name,
            hint,
            lambda values: squares(values) / divisor,
            mistakes,
            (mean,),
            shortcut=shortcut,
        )


def given_steps(names: Names, mean: float, variance: float) -> list[WorkedStep]:
    mistakes: dict[Mistake, Rule] = {"root": always(math.sqrt(variance))}
    hint = Message("The variance is given, or else it is the square of σ.")
    return [
        WorkedStep(names[0], Message("The mean is given."), always(mean)),
        WorkedStep(names[1], hint, always(variance), mistakes),
    ]


def density_step(name: str, x: float, mean: str, variance: str) -> WorkedStep:
    def rule(formula: Callable[[float, float], float]) -> Rule:
        return lambda values: formula(x - float(values[mean]), abs(float(values[variance])))

    mistakes: dict[Mistake, Rule] = {
        "deviation": rule(lambda offset, sigma2: _density(offset, sigma2 * sigma2)),
        "variance": rule(lambda offset, sigma2: _density(offset, math.sqrt(sigma2))),
        "no constant": rule(_bell),
        "no half": rule(lambda offset, sigma2: _density(offset * math.sqrt(2), sigma2)),
    }
    hint = Message("The density is exp(−(x − μ)² / (2σ²)) / √(2πσ²).")
    formula = f"N({x:.12g}; {{0}}, {{1}})"
    return WorkedStep(name, hint, rule(_density), mistakes, (mean, variance), formula=formula)


def _bell(offset: float, sigma2: float) -> float:
    return math.exp(-offset * offset / (2 * sigma2))


def _density(offset: float, sigma2: float) -> float:
    return _bell(offset, sigma2) / math.sqrt(2 * math.pi * sigma2)
