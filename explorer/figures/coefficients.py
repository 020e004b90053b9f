"""Where each factor's share of a discriminant comes from, as small tables of text."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import singledispatch

import numpy as np

from explorer.figures import numbers
from explorer.locales import _
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.factor import Factor
from explorer.models.core.notation import equals
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.multivariate import MultivariateGaussianFactor
from explorer.models.factors.text import TextFactor
from explorer.models.factors.word_columns import WordColumnsFactor

FEW = 10  # values, words or columns in one table
DIGITS = 5  # of a mean or a covariance


@dataclass(frozen=True)
class Pair:
    """Two classes of a model, by position and by label, and their discriminant."""

    a: int
    b: int
    labels: tuple[str, str]
    alpha: Fraction
    g: Discriminant
    subscripts: Mapping[str, str]  # by feature, where an index could be read as a power

    def name(self, feature: str) -> str:
        return self.subscripts.get(feature, feature)

    def variable(self, feature: str) -> str:
        """Write a feature as it stands in a formula."""
        return numbers.variable(self.name(feature))


@dataclass(frozen=True)
class Source:
    """A table of where coefficients come from. A row is a header, then a cell for each head."""

    title: str
    heads: list[str]
    rows: list[list[str]]
    note: str = ""


def logarithm(value: float) -> str:
    """Write a weight to four places, as the books do, or to four digits if it is small."""
    if math.isnan(value):
        return _("undefined")
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if 0.1 <= abs(value) < 1e6:
        return f"{value:.4f}".rstrip("0").rstrip(".").replace("-", "−")
    return numbers.decimal(value if abs(value) > 1e-13 else 0)


def log_ratio(above: Ratio, below: Ratio) -> str:
    return f"ln({numbers.division(numbers.fraction(above), numbers.fraction(below))})"


@singledispatch
def sources(factor: Factor, pair: Pair) -> list[Source]:
    """Tabulate what a factor's coefficients come from. A factor with no table has none."""
    return []


def largest_term(factor: Factor, pair: Pair) -> float:
    """Return how large a factor's terms in x become at the two classes' means."""
    if factor.class_means is None:
        return 0
    weights = [pair.g.linear[name] for name in factor.columns]
    return float(abs(factor.class_means[[pair.a, pair.b]] * weights).max())


def _more(shown: int, count: int) -> str:
    if shown == count:
        return ""
    return _("The {shown} most telling of {count:,} are shown.", shown=shown, count=count)


@sources.register
def _values(factor: CategoricalFactor, pair: Pair) -> list[Source]:
    if factor.empty_class(pair.alpha):
        return []
    rows = []
    for v in sorted(factor.telling_values()[:FEW].tolist()):
        value, ratios = factor.values[v], factor.likelihoods(v, pair.alpha)
        weight = logarithm(pair.g.values[factor.name, value])
        rows.append([value, log_ratio(ratios[pair.a], ratios[pair.b]), weight])
    note = _more(len(rows), len(factor.values))
    return [Source(f"w({pair.name(factor.name)})", ["", _("weight")], rows, note)]


@sources.register
def _words(factor: TextFactor, pair: Pair) -> list[Source]:
    how = _("It is the sum of the weights of the words that count in the text.")
    weights = {word: w for (name, word), w in pair.g.values.items() if name == factor.name}
    return _word_weights(factor, pair, weights, f"w({pair.name(factor.name)})", how)


@sources.register
def _word_columns(factor: WordColumnsFactor, pair: Pair) -> list[Source]:
    g = pair.g
    weights = (
        g.linear if factor.counts_repeats else {name: w for (name, _word), w in g.values.items()}
    )
    how = "" if factor.counts_repeats else _("A word adds its weight once, and only if it occurs.")
    return _word_weights(factor, pair, weights, "w", how)


def _word_weights(
    factor: TextFactor, pair: Pair, weights: dict[str, float], title: str, how: str
) -> list[Source]:
    rows = []
    for w in factor.telling_words[:FEW].tolist():
        weight = weights.get(factor.words[w])
        if weight is None:  # the factor is skipped
            return []
        ratios = factor.likelihoods(w, pair.alpha)
        working = log_ratio(ratios[pair.a], ratios[pair.b])
        if factor.bernoulli:
            absent = factor.likelihoods(w, pair.alpha, absent=True)
            working += f" − {log_ratio(absent[pair.a], absent[pair.b])}"
        rows.append([factor.words[w], working, logarithm(weight)])
    note = f"{how} {_more(len(rows), len(factor.words))}".strip()
    return [Source(title, ["", _("weight")], rows, note)]


def _mean(mean: float, variance: float) -> str:
    deviation = math.sqrt(variance)
    if abs(mean) < 1e-12 * deviation:
        return "0"
    extra = math.floor(math.log10(max(abs(mean) / deviation, 1)))
    return numbers.decimal(mean, min(15, DIGITS + extra))


@sources.register
def _gaussian(factor: GaussianFactor, pair: Pair) -> list[Source]:
    rows = [
        [
            equals("y", label),
            _mean(factor.means[k], factor.variances[k]),
            numbers.decimal(factor.variances[k], DIGITS),
        ]
        for k, label in zip((pair.a, pair.b), pair.labels, strict=True)
    ]
    return [Source(f"p({pair.name(factor.name)} | y)", ["μ", "σ²"], rows)]


@sources.register
def _multivariate(factor: MultivariateGaussianFactor, pair: Pair) -> list[Source]:
    columns = [pair.name(column) for column in factor.columns[:FEW]]
    count = len(factor.columns)
    abridged = _("The first {shown} of {count:,} columns are shown.", shown=FEW, count=count)
    classes = [equals("y", label) for label in pair.labels]
    covariances = factor.covariances[[pair.a, pair.b]]
    means = [
        [name, *map(_mean, factor.means[k, :FEW], np.diag(covariance)[:FEW])]
        for name, k, covariance in zip(classes, (pair.a, pair.b), covariances, strict=True)
    ]
    found = [Source("μ", columns, means, abridged if count > FEW else "")]
    is_shared = np.array_equal(*covariances)
    titles = [_("Σ, in both classes")] if is_shared else [f"Σ({name})" for name in classes]
    for title, covariance in zip(titles, covariances[:, :FEW, :FEW], strict=False):
        deviations = np.sqrt(np.diag(covariance))
        entries = covariance * (abs(covariance) > 1e-12 * np.outer(deviations, deviations))
        rows = [
            [name, *(numbers.decimal(entry, DIGITS) for entry in row)]
            for name, row in zip(columns, entries, strict=True)
        ]
        found.append(Source(title, columns, rows))
    return found
