"""Parameters as random variables: under a Dirichlet prior, each p(xʲ=v|y) is Beta."""

import math
from dataclasses import dataclass, replace

import numpy as np

from explorer.models.algebra.counting import cross_count
from explorer.models.algebra.ratio import Ratio, amount
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Answer, normalise
from explorer.models.core.decision import decide
from explorer.models.core.factor import Factor
from explorer.tables.cells import Floats
from explorer.tables.table import Table
from explorer.tables.weights import weights_of

INTERVAL = (0.05, 0.95)
DRAWS, BUDGET = 20_000, 2_000_000  # fewer draws once factors × classes × draws passes the budget


@dataclass(frozen=True)
class Beta:
    a: float
    b: float

    @staticmethod
    def posterior(ratio: Ratio) -> "Beta":
        """Return the distribution whose mean is this smoothed fraction."""
        return Beta(float(ratio.numerator), float(ratio.denominator - ratio.numerator))

    @staticmethod
    def prior(ratio: Ratio) -> "Beta":
        return Beta.posterior(replace(ratio, count=0, total=0))

    def quantiles(self, shares: Floats | tuple[float, ...] = INTERVAL) -> Floats:
        from scipy.special import betaincinv

        return np.asarray(betaincinv(self.a, self.b, shares), float)

    def density(self, p: Floats) -> Floats:
        from scipy.special import betaln

        logs = (self.a - 1) * np.log(p) + (self.b - 1) * np.log1p(-p) - betaln(self.a, self.b)
        return np.asarray(np.exp(logs), float)


def rows_to_feed(model: NaiveBayes, table: Table) -> int:
    """Count a table's rows, each as often as its weight says."""
    weights = weights_of(table, model.kinds)
    return len(table) if weights is None else math.ceil(amount(weights.sum()))


def as_if(model: NaiveBayes, table: Table, rows: int, times: int) -> NaiveBayes:
    """Recount the model from its first `rows` rows, each counted `times` times."""
    weights = weights_of(table, model.kinds)
    first = slice(rows if weights is None else None)
    if weights is not None:  # the last row to be fed may give only some of its copies
        before = np.cumsum(weights) - weights
        weights = np.clip(rows - before, 0, weights)
    y = model.classes_in(table)[first]

    def recounted(factor: Factor) -> Factor:
        counted = factor.frequency_table
        if counted is None:
            return factor
        x = counted.positions_in(table)[first]
        counts = cross_count([y, x], list(counted.counts.shape), weights)
        return replace(counted, counts=times * counts)

    prior = replace(model.prior, counts=times * model.prior.counts)
    return replace(model, factors=tuple(map(recounted, model.factors)), prior=prior)


@dataclass(frozen=True, eq=False)
class PosteriorDraws:
    """p(y|x) of one class, over draws of the parameters."""

    draws: Floats
    wins: float  # the share of draws in which that class is the verdict

    @property
    def mean(self) -> float:
        return float(self.draws.mean())

    @property
    def interval(self) -> Floats:
        return np.quantile(self.draws, INTERVAL)

    def histogram(self, bars: int) -> Floats:
        return np.asarray(np.histogram(self.draws, bars, (0, 1))[0] / len(self.draws), float)


def posterior_draws(answer: Answer, label: str, seed: int) -> PosteriorDraws:
    """Sample a class's posterior by drawing each smoothed factor from its distribution.

    Densities, and an unsmoothed p(y), are held fixed.
    """
    random, classes = np.random.default_rng(seed), len(answer.joint)
    draws = int(np.clip(BUDGET // (len(answer.terms) * classes), 200, DRAWS))
    logs = np.zeros((classes, draws))
    for term in answer.terms:
        betas = [Beta.posterior(ratio) for ratio in term.ratios or () if ratio.alpha]
        if not betas or not betas[0].b:  # or a column with one value, whose probability is 1
            logs += np.array(term.logs)[:, None]
            continue
        if term.given:
            drawn = np.array([random.beta(beta.a, beta.b, draws) for beta in betas])
        else:
            drawn = random.dirichlet([beta.a for beta in betas], draws).T
        logs += np.log(np.maximum(drawn, 1e-300))
    k = list(answer.joint).index(label)
    return PosteriorDraws(normalise(logs)[k], float((decide(logs) == k).mean()))
