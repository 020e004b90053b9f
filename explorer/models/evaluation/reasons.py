"""Explain why a model beats Naive Bayes, by testing each assumption and measuring its cost.

The lead is split into steps on the same folds: smoothing, then cuts, then dependence. A step is
a reason only if it gains a fair share of the lead, and the rows show its assumption to be false.
"""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from explorer.errors import InputError
from explorer.models.classifiers.choice import PAIRED
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.options import Options
from explorer.models.evaluation.compared import options_of
from explorer.models.evaluation.scores import Scores
from explorer.models.evaluation.verdict import Verdict
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.networks.graphs import Edge
from explorer.models.networks.pairs import MOST_COLUMNS, PairCounts
from explorer.tables.cells import Floats
from explorer.tables.column import Ints
from explorer.tables.dataset import Dataset

FAIR_SHARE = 0.2
MOST_ROWS = 20_000  # of a longer table, so many are drawn to be measured
LEAST_KS_DISTANCE = 0.1  # Kolmogorov–Smirnov distance at which a column counts as non-Gaussian
LILLIEFORS = 1.03  # divided by √rows, it is the critical distance at the 1% level
DEPENDENT = 0.02  # nats of bias-corrected mutual information, as of a correlation of 0.2
SIGNIFICANT = 0.01  # over all the pairs together


@dataclass(frozen=True)
class Reasons:
    misshapen: tuple[str, ...] = ()  # the columns whose Gaussians do most harm, worst first
    dependent: tuple[Edge, ...] = ()  # given the class, the strongest first
    # The accuracy that each step adds, where it was a reason and could be measured alone.
    smoothing_gain: float = 0
    cuts_gain: float = 0
    dependence_gain: float = 0


def reasons_for(verdict: Verdict) -> Reasons:
    """Explain the best model's lead over Naive Bayes, if it has a clear one."""
    if not (verdict.useful and verdict.beats_naive):
        return Reasons()
    best, evaluation = verdict.best, verdict.best.evaluation
    found = evaluation.run(departures, evaluation.learnt_from, best.key in PAIRED)
    if best.key in ("gda", "qda"):  # which keep the Gaussians, and drop the other columns
        numbers = set(best.answers.features)
        return Reasons(dependent=tuple(pair for pair in found.dependent if set(pair) <= numbers))
    if best.key == "logistic":
        return found
    smoothing, cuts, dependence = _gains(best, verdict.naive)
    least = FAIR_SHARE * (best.accuracy - verdict.naive.accuracy)
    reasons = Reasons(
        found.misshapen if cuts >= least else (),
        found.dependent if dependence >= least else (),
        *(gain if gain >= least else 0 for gain in (smoothing, cuts, dependence)),
    )
    # The rest of this model's gain comes from its exponents and Gaussians too, not pairs alone.
    return replace(reasons, dependence_gain=0) if best.key == "weighted" else reasons


def _gains(best: Scores, naive: Scores) -> tuple[float, float, float]:
    """Split the lead in accuracy into the gains from smoothing, discretising and dependence."""
    evaluation = best.evaluation
    alpha = options_of(best.key, evaluation.options).alpha
    [smoothed] = evaluation.accuracies_at([alpha]) or [naive.accuracy]
    has_cuts = "cuts" in evaluation.held_out
    [cut] = (has_cuts and evaluation.accuracies_at([alpha], "cuts")) or [smoothed]
    return smoothed - naive.accuracy, cut - smoothed, best.accuracy - cut


def departures(data: Dataset, as_counted: bool) -> Reasons:
    """Find where a table, whose every row has a class, departs from Naive Bayes's assumptions.

    Numbers depend on each other through their cuts if `as_counted`, and else by correlation.
    """
    if len(data.table) > MOST_ROWS:
        drawn = np.random.default_rng(0).choice(len(data.table), MOST_ROWS, replace=False)
        data = replace(data, table=data.table.take(drawn))
    try:
        naive, cut = (fitted(data, Options(alpha=1), numbers) for numbers in ("gaussian", "cuts"))
    except InputError:  # the rows that were drawn have one class
        return Reasons()
    y = naive.classes_in(data.table)
    gaussians = [factor.gaussian for factor in naive.factors if factor.gaussian]
    harm = {
        gaussian.name: _log_score(cut, gaussian.name, data, y)
        - _log_score(naive, gaussian.name, data, y)
        for gaussian in gaussians
        if _is_non_gaussian(gaussian, data.table[gaussian.name].numbers, y)
    }
    nats = _counted_dependence(cut, data, y)
    if not as_counted:
        numbers = {gaussian.name for gaussian in gaussians}
        nats = {pair: n for pair, n in nats.items() if not set(pair) <= numbers}
        nats |= _correlated(gaussians, data, y)
    return Reasons(
        tuple(sorted((name for name in harm if harm[name] > 0), key=lambda name: -harm[name])),
        tuple(sorted(nats, key=lambda pair: -nats[pair])),
    )


def _is_non_gaussian(gaussian: GaussianFactor, x: Floats, y: Ints) -> bool:
    """Test the Kolmogorov–Smirnov distance from each class's Gaussian, averaged by size."""
    from scipy.special import ndtr

    gaps, by_chance, rows = [], [], []
    for k, (mean, deviation) in enumerate(zip(gaussian.means, gaussian.deviations, strict=True)):
        expected = ndtr((np.sort(x[(y == k) & ~np.isnan(x)]) - mean) / deviation)
        n = len(expected)
        gaps.append(abs(expected - (np.arange(n) + 0.5) / n).max() + 0.5 / n)
        by_chance.append(LILLIEFORS / np.sqrt(n))
        rows.append(n)
    gap, chance = np.average([gaps, by_chance], axis=1, weights=rows)
    return bool(gap > max(LEAST_KS_DISTANCE, chance))


def _log_score(model: NaiveBayes, name: str, data: Dataset, y: Ints) -> float:
    """Return the mean of ln p(true class | this column alone)."""
    logs = replace(model, factors=(model.by_column[name],)).log_joint(data.table)
    return float((logs[y, np.arange(len(y))] - np.logaddexp.reduce(logs)).mean())


def _counted_dependence(cut: NaiveBayes, data: Dataset, y: Ints) -> dict[Edge, float]:
    nodes = cut.counted
    if len(nodes) < 2:
        return {}
    try:
        information = PairCounts.count(nodes, data.table, y, None).information()
    except InputError:  # too wide for pairs
        return {}
    free = {name: np.maximum((node.counts > 0).sum(axis=1) - 1, 0) for name, node in nodes.items()}
    freedom = np.array([free[a] @ free[b] for a, b in information])
    return _significant_pairs(information, freedom, len(y))


def _correlated(gaussians: list[GaussianFactor], data: Dataset, y: Ints) -> dict[Edge, float]:
    """Measure pairs of numbers as Gaussians: −½ ln(1 − r²), averaged over the classes."""
    if not 2 <= len(gaussians) <= MOST_COLUMNS:
        return {}
    x = np.array([data.table[gaussian.name].numbers - gaussian.means[y] for gaussian in gaussians])
    classes = np.flatnonzero(np.bincount(y) > 3)  # fewer rows lie near a line by chance
    nats = np.zeros((len(gaussians), len(gaussians)))
    for k in classes:
        with np.errstate(divide="ignore", invalid="ignore"):
            r = np.nan_to_num(np.corrcoef(np.nan_to_num(x[:, y == k])))
        nats -= np.mean(y == k) * np.log(np.maximum(1 - r**2, 1e-9)) / 2
    pairs = combinations(enumerate(gaussian.name for gaussian in gaussians), 2)
    information = {(a, b): float(nats[i, j]) for (i, a), (j, b) in pairs}
    return _significant_pairs(information, np.full(len(information), len(classes)), len(y))


def _significant_pairs(
    information: dict[Edge, float], freedom: Ints, rows: int
) -> dict[Edge, float]:
    """Keep the strong pairs that pass a G-test, with their bias-corrected information."""
    from scipy.special import chdtrc

    nats = np.array(list(information.values()))
    excess = nats - freedom / (2 * rows)
    is_sure = chdtrc(freedom, 2 * rows * nats) < SIGNIFICANT / len(nats)
    kept = is_sure & (excess > DEPENDENT)
    return {pair: float(excess[i]) for i, pair in enumerate(information) if kept[i]}
