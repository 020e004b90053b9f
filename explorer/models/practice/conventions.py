"""Find the conventions under which a book's number is right, or the slip that gives it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from explorer.errors import InputError
from explorer.models.classifiers.gda import whole_number_categories
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.answer import Answer
from explorer.models.core.options import Options, Variance
from explorer.models.core.slips import Slip
from explorer.models.core.steps import slips_in, worked
from explorer.models.practice.classifying import steps_by_hand
from explorer.models.practice.entry import Entry
from explorer.tables.dataset import Dataset

USUAL_ALPHAS = (0, 1, 0.5, 2)


@dataclass(frozen=True, eq=False)
class Match:
    data: Dataset
    options: Options
    recast: str  # the kind that the columns of the other kind were given, if any
    label: str
    is_posterior: bool


def conventions(
    data: Dataset, options: Options, query: Mapping[str, str], entry: Entry
) -> list[Match]:
    """Find the settings under which a posterior or product is that number, nearest first."""
    found: dict[tuple[object, ...], Match] = {}
    for recast, variant in _readings(data):
        for tried, answer in _answers(variant, options, query):
            for is_posterior, values in [(True, answer.posterior), (False, answer.joint)]:
                for label in (y for y in values if entry.matches(values[y])):
                    match = Match(variant, tried, recast, label, is_posterior)
                    found.setdefault((is_posterior, label, values[label]), match)
    return list(found.values())


def slips(model: NaiveBayes, query: Mapping[str, str], entry: Entry) -> list[tuple[str, Slip]]:
    """Find each product or posterior that is that number under one of the usual slips."""
    asked = {name: value for name, value in query.items() if name in model.features and value}
    try:
        steps = steps_by_hand(model, model.explain(asked))
    except InputError:
        return []
    results = [step.name for step in steps if step.name.startswith(("p(x, ", "p(y=")) and step.uses]
    slipped = {slip: worked(steps, slip) for slip in slips_in(steps)}
    return [(n, slip) for slip in slipped for n in results if entry.matches(slipped[slip][n])]


def _readings(data: Dataset) -> Iterator[tuple[str, Dataset]]:
    yield "", data
    if numbers := data.number_columns:
        yield "category", data.with_roles(numbers, "category")
    if whole := whole_number_categories(data.table, data.kinds):
        yield "number", data.with_roles(whole, "number")


def _answers(
    data: Dataset, options: Options, query: Mapping[str, str]
) -> Iterator[tuple[Options, Answer]]:
    variances: list[Variance] = [options.variance, "n" if options.variance == "n-1" else "n-1"]
    alphas = dict.fromkeys([options.alpha, *USUAL_ALPHAS])
    asked = {name: value for name, value in query.items() if name in data.kinds}
    # A uniform prior is tried only if chosen. Otherwise it is the slip of leaving the prior out.
    priors = dict.fromkeys([options.prior, Options().prior])
    for prior, variance in product(priors, variances):
        with suppress(InputError):  # a reading that cannot be fitted gives no number
            fixed = replace(options, prior=prior, variance=variance)
            model = fitted(data, fixed)
            for alpha, smooth in product(alphas, [options.smooth_prior, not options.smooth_prior]):
                tried = replace(fixed, alpha=alpha, smooth_prior=smooth)
                yield tried, model.smoothed(alpha, smooth).explain(asked)
