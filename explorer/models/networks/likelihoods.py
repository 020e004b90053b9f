"""Nodes for the factors that have no small table: a Gaussian, a text, a column of many values.

Each has a value that stands for the query's. Its probability is proportional to the factor's
likelihood in every class, so observing it gives the classifier's own posterior.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

from explorer.errors import InputError
from explorer.locales import Message, _
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Term
from explorer.models.core.factor import Factor
from explorer.models.factors.binned import BinnedFactor
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.variance import normal_between, query_number
from explorer.models.given.typed import put
from explorer.models.networks.typed import MOST_VALUES, Row, TypedNode
from explorer.tables.table import abbreviated_list

DIGITS = 6
LEAST_LOG = -990 * math.log(10)  # a typed exponent has three digits
LONGEST_VALUE = 20


def terms_of(model: NaiveBayes, query: Mapping[str, str]) -> dict[Factor, Term]:
    """Return the term of each factor that takes part in the query's product."""
    terms = {}
    for factor in model.factors:
        with suppress(InputError):  # the first page passes over a value that is no number
            if term := factor.term(query, model.alpha, []):
                terms[factor] = term
    return terms


def query_node(factor: Factor, term: Term, classes: Sequence[int]) -> TypedNode:
    """Make a child of the class with two values: any other, and the query's.

    `classes` has the factor's position for each value of the class node.
    """
    is_one_column = len(factor.columns) == 1
    name = factor.name if is_one_column else _("words")
    value, logs = term.given[factor.name] if is_one_column else _("as asked"), term.logs
    if factor.gaussian:
        value, logs = _narrow_interval(factor.gaussian, term)
    elif len(value) > LONGEST_VALUE:
        value = f"{value[:LONGEST_VALUE]}…"
    rows = tuple(("", _cell(logs[k])) for k in classes)
    return TypedNode(name, (_("other"), value), (0,), rows)


def gaussian_node(
    factor: GaussianFactor, bins: BinnedFactor, term: Term | None, classes: Sequence[int]
) -> TypedNode:
    """Make a child of the class with a value for each bin, and then one for the query's number."""
    if term and len(bins.values) == MOST_VALUES:  # which leaves no room for one more
        return query_node(factor, term, classes)
    spans = list(pairwise([-math.inf, *bins.edges.tolist(), math.inf]))
    values = bins.values
    rows = [[_mass(factor, k, low, high) for low, high in spans] for k in classes]
    if term is None:
        return TypedNode(factor.name, values, (0,), tuple(map(_row, rows)))
    value, logs = _narrow_interval(factor, term)
    # The bins give up what the narrow interval takes, so that each row still sums to 1.
    x, reach = query_number(term.given, factor.name), _width(factor) / 2
    for k, row in zip(classes, rows, strict=True):
        for v, (low, high) in enumerate(spans):
            row[v] -= _mass(factor, k, max(low, x - reach), min(high, x + reach))
    typed = tuple((*_row(row), _cell(logs[k])) for k, row in zip(classes, rows, strict=True))
    return TypedNode(factor.name, (*values, value), (0,), typed)


def likelihood_notes(written: Sequence[Factor], terms: Mapping[Factor, Term]) -> list[Message]:
    """Return how the factors that have no small table were made into nodes."""
    gaussians = [factor.name for factor in written if factor.gaussian]
    others = [factor.name for factor in written if not factor.gaussian]
    tiny = [
        factor.name for factor in written if factor in terms and _underflows(factor, terms[factor])
    ]
    notes = {
        Message(
            "Each class's Gaussian gives the intervals of: {names}. A number in the query is a "
            "narrow interval of its own, whose probability is density × width.",
            names=abbreviated_list(gaussians),
        ): gaussians,
        Message(
            "These have too many possible values to list, so each node has only the query's value "
            "and “other”: {names}.",
            names=abbreviated_list(others),
        ): others,
        Message(
            "The query's value is so unlikely that its probability is written as 0, and the "
            "answer may differ from the first page's: {names}.",
            names=abbreviated_list(tiny),
        ): tiny,
    }
    return [note for note, names in notes.items() if names]


def _underflows(factor: Factor, term: Term) -> bool:
    """Return whether the query's value has a probability that is too small to type, but not 0."""
    logs = _narrow_interval(factor.gaussian, term)[1] if factor.gaussian else term.logs
    return any(-math.inf < log < LEAST_LOG for log in logs)


def _width(factor: GaussianFactor) -> float:
    """Choose a power of ten across which no class's density changes much."""
    return 10.0 ** math.floor(math.log10(factor.deviations.min() / 10))


def _narrow_interval(factor: GaussianFactor, term: Term) -> tuple[str, tuple[float, ...]]:
    """Name an interval about the query's number, and give log(density × width) by class."""
    width = _width(factor)
    name = f"{query_number(term.given, factor.name):.10g} ± {width / 2:g}"
    return name, tuple(log + math.log(width) for log in term.logs)


def _mass(factor: GaussianFactor, k: int, low: float, high: float) -> float:
    """Return the probability of an interval in one class."""
    mean, deviation = factor.means[k], factor.deviations[k]
    return max(0, normal_between((low - mean) / deviation, (high - mean) / deviation))


def _row(masses: list[float]) -> Row:
    """Format a row, leaving its largest cell implied so that rounding cannot make it exceed 1."""
    cells = tuple(f"{max(0, mass):.{DIGITS}g}" for mass in masses)
    return put(cells, masses.index(max(masses)), "")


def _cell(log: float) -> str:
    """Format a probability from its logarithm, which may be too small for a float."""
    return f"{Decimal(log).exp():.{DIGITS}g}" if log >= LEAST_LOG else "0"
