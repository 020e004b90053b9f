"""Factors whose parameters the user gives, with the same interface as fitted ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio, log
from explorer.models.core.answer import Term
from explorer.models.core.factor import Query, Sizes, Tallies
from explorer.models.core.probability import number
from explorer.models.core.steps import WorkedStep, looked_up
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.multivariate import SINGULAR, MultivariateGaussianFactor
from explorer.tables.cells import GAPS, Floats, category_key, tidy_one
from explorer.tables.column import MISSING

LEAST_VARIANCE = 1e-100


@dataclass(frozen=True, eq=False)
class GivenTableFactor(CategoricalFactor):
    """The factor holds p(value|y) as it was typed. It may list only the value that was observed."""

    table: tuple[tuple[Ratio, ...], ...]  # values in rows, classes in columns

    @staticmethod
    def of(
        name: str, labels: tuple[str, ...], table: dict[str, tuple[Ratio, ...]]
    ) -> "GivenTableFactor":
        values = tuple(table)
        differ_only_by_case = len(set(map(category_key, values))) < len(values)
        merge_case = False if differ_only_by_case else None
        positions = {category_key(value, merge_case): v for v, value in enumerate(values)}
        shares = np.array([[ratio.value for ratio in row] for row in table.values()], float).T
        rows = tuple(table.values())
        return GivenTableFactor((name,), labels, values, shares, positions, merge_case, rows)

    def position(self, text: str) -> int:
        return self.values.index(text) if text in self.values else super().position(text)

    def likelihoods(self, value: int, alpha: Fraction) -> tuple[Ratio, ...]:
        return self.table[value]

    def logs(self, alpha: Fraction) -> Floats:
        return np.array([[log(ratio.value) for ratio in row] for row in self.table]).T

    def empty_class(self, alpha: Fraction) -> None:
        return None

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        text = query.get(self.name, "")
        if (value := self.position(text)) != MISSING:
            if any(ratio.value > 1 for ratio in self.table[value]):
                notes.append(
                    Message(
                        "“{name}” has a likelihood above 1, which is taken as a density at the "
                        "observed value. If it is a percentage, add the % sign.",
                        name=self.name,
                    )
                )
            return Term.counted({self.name: self.values[value]}, self.table[value])
        if text not in GAPS:
            notes.append(
                Message(
                    "No probability is given for “{value}” in “{name}”, so that factor is skipped.",
                    value=text,
                    name=self.name,
                )
            )
        return None

    def steps(self, name: str, term: Term, k: int, label: str, sizes: Sizes) -> list[WorkedStep]:
        assert term.ratios is not None
        return [looked_up(name, term.ratios[k])]

    def conventions(self, alpha: Fraction) -> list[Message]:
        return []

    def tallies(self, term: Term, alpha: Fraction) -> Tallies:
        return self.parameters(alpha)


def variance_or_deviation(value: object) -> float:
    """Read a variance or a standard deviation."""
    found = float(number(value))
    if found < LEAST_VARIANCE:
        raise InputError(
            Message(
                "A variance or a standard deviation must be above 0, and {text} is not.",
                text=tidy_one(value),
            )
        )
    return found


def given_gaussian(name: str, means: Sequence[float], variances: Sequence[float]) -> GaussianFactor:
    return GaussianFactor((name,), np.ones(len(means), int), np.array(means), np.array(variances))


def given_multivariate(
    columns: tuple[str, ...], means: Floats, covariances: Floats
) -> MultivariateGaussianFactor:
    """Make GDA's factor of covariances that `check_covariance` has passed."""
    return MultivariateGaussianFactor(columns, means, covariances, covariances.mean(axis=0))


def check_covariance(covariance: Floats) -> None:
    """Raise InputError unless the matrix is symmetric and positive definite."""
    variances = np.diag(covariance)
    for variance in variances:
        variance_or_deviation(variance)
    correlations = covariance / np.outer(np.sqrt(variances), np.sqrt(variances))
    if not np.allclose(correlations, correlations.T, rtol=0, atol=1e-9):
        raise InputError(
            Message("A covariance must be symmetric. Make each entry equal its mirror image.")
        )
    if np.linalg.eigvalsh(correlations).min() <= SINGULAR:
        raise InputError(
            Message(
                "This covariance is not positive definite. "
                "Make the entries off the diagonal smaller, or the variances larger."
            )
        )
