"""Explain a book's number: find the conventions, the rounding or the mistake that gives it.

The more that is tried, the more numbers match by chance. So a number with n significant digits may
be explained by at most n departures from the current settings, and only the explanations with the
fewest departures are kept.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from explorer.errors import InputError
from explorer.models.classifiers import choice
from explorer.models.classifiers.gda import whole_number_categories
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Answer, Number
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Query
from explorer.models.core.mistakes import Mistake
from explorer.models.core.options import ModelKey, Options
from explorer.models.core.steps import mistakes_in, worked
from explorer.tables.dataset import Dataset
from explorer.teaching.classifying import steps_by_hand
from explorer.teaching.entry import LARGEST, Entry
from explorer.teaching.rounding import from_rounded

USUAL_ALPHAS, RARER_ALPHAS = (0, 1), (0.5, 2)
PLACES = (3, 2, 4)  # to which books round their factors, the commonest first
# Costs in departures. A common convention costs 1. Mistakes match most by chance, so cost most.
RARE, ROUNDING, MISTAKE = 2, 2, 3


@dataclass(frozen=True, eq=False)
class Setting:
    """An alternative to the current table and options."""

    data: Dataset
    options: Options
    recast: str = ""  # "category" or "number", if columns were changed to that kind


@dataclass(frozen=True, eq=False)
class Result:
    """A posterior or a joint probability, worked one way. No departures means the current way."""

    name: str
    value: Number
    departures: int = 0
    setting: Setting | None = field(default=None, repr=False)
    places: int | None = None  # to which each factor was rounded
    mistakes: tuple[Mistake, ...] = ()  # the common mistakes, each of which gives this value

    @cached_property
    def size(self) -> float:
        return float(min(self.value, LARGEST))


def explanations(results: Sequence[Result], entry: Entry) -> list[Result]:
    """Return the simplest results that equal the entry, to the digits that it has.

    An exact match is listed even beside a simpler result that only rounds to the entry.
    """
    size, tolerance = float(entry.value), float(entry.unit + abs(entry.value) / 1000)
    results = [
        result for result in results if abs(result.size - size) <= tolerance
    ]  # floats sift quickly
    if current := [
        result for result in results if not result.departures and entry.matches(result.value)
    ]:
        return current
    exact = [result for result in results if entry.is_exactly(result.value)]
    rounding = [result for result in results if _rounds_to(entry, result)]
    return _merged(_simplest(exact + rounding) + _simplest(exact))


def _merged(results: list[Result]) -> list[Result]:
    """List each number once, with the first setting that gives it, or all the mistakes that do."""
    places = next((result.places for result in results if result.places), None)
    found: dict[tuple[object, ...], Result] = {}
    for result in (result for result in results if result.places in (None, places)):
        key = result.name, f"{result.size:.9g}", bool(result.mistakes)
        first = found.setdefault(key, result)
        found[key] = replace(first, mistakes=tuple(dict.fromkeys(first.mistakes + result.mistakes)))
    return list(found.values())


def _rounds_to(entry: Entry, result: Result) -> bool:
    if entry.unit >= 1 and entry.value == 0:  # a bare 0 is no rounding of a small product
        return False
    return entry.rounds(result.value) and result.departures <= entry.digits


def _simplest(results: list[Result]) -> list[Result]:
    fewest = min((result.departures for result in results), default=0)
    return [result for result in results if result.departures == fewest]


def of_model(model: Classifier, query: Query) -> list[Result]:
    """Work a query as it stands, from rounded factors, and under each common mistake."""
    answer = model.explain(_known_values(query, model.kinds))
    mistaken = _with_mistakes(model, answer) if isinstance(model, NaiveBayes) else ()
    return [*_results(answer), *mistaken]


def of_table(data: Dataset, options: Options, query: Query) -> list[Result]:
    """Work a query as `of_model` does, and under each common convention as well."""
    results = of_model(choice.chosen_model(data, options), query)
    for setting, model in _other_settings(data, options):
        if departures := _departures(setting, options):
            with suppress(InputError):  # a value that this reading cannot take gives no number
                answer = model.explain(_known_values(query, model.kinds))
                results += _results(answer, departures, setting)
    return results


def _known_values(query: Query, kinds: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in query.items() if name in kinds and value}


def _results(
    answer: Answer, departures: int = 0, setting: Setting | None = None
) -> Iterator[Result]:
    """Yield an answer's numbers, and those from rounded factors if it departs little."""
    for name, value in _named(answer.posterior, answer.joint).items():
        yield Result(name, value, departures, setting)
    is_product = not answer.summands
    for places in PLACES if departures <= 1 and is_product else ():
        for name, value in _named(*from_rounded(answer, places)).items():
            yield Result(name, value, departures + ROUNDING, setting, places)


def _named(posterior: dict[str, Number], joint: dict[str, Number]) -> dict[str, Number]:
    posteriors = {f"p(y={label} | x)": value for label, value in posterior.items()}
    return posteriors | {f"p(x, y={label})": value for label, value in joint.items()}


def _with_mistakes(model: NaiveBayes, answer: Answer) -> Iterator[Result]:
    try:
        steps = steps_by_hand(model, answer)
    except InputError:
        return
    names = _named(answer.posterior, answer.joint)
    for mistake in mistakes_in(steps):
        values = worked(steps, mistake)
        yield from (Result(name, values[name], MISTAKE, mistakes=(mistake,)) for name in names)


def _departures(setting: Setting, current: Options) -> int:
    """Count the conventions that differ. α and the smoothing of the prior count as one."""
    tried = setting.options
    is_smoothed_alike = (tried.alpha, tried.smooth_prior) == (current.alpha, current.smooth_prior)
    smoothing = 1 if tried.alpha in (current.alpha, *USUAL_ALPHAS) else RARE
    return sum(
        [
            0 if is_smoothed_alike else smoothing,
            tried.variance != current.variance,
            tried.text_model != current.text_model,
            tried.prior != current.prior,
            tried.model != current.model,
            RARE if setting.recast else 0,
        ]
    )


def _other_settings(data: Dataset, options: Options) -> Iterator[tuple[Setting, Classifier]]:
    for recast, variant in _column_kinds(data):
        for fixed in _refit_options(variant, options):
            with suppress(InputError):  # a reading that cannot be fitted gives no number
                counted = choice.counted(variant, fixed)
                for tried in _smoothings(fixed):
                    model = with_prior(choice.smoothed(counted, tried), tried)
                    yield Setting(variant, tried, recast), model


def _smoothings(options: Options) -> Iterator[Options]:
    if options.model in choice.GAUSSIAN:
        yield options
        return
    for alpha in dict.fromkeys([options.alpha, *USUAL_ALPHAS, *RARER_ALPHAS]):
        yield replace(options, alpha=alpha)
        if alpha and options.prior == "counted":
            yield replace(options, alpha=alpha, smooth_prior=not options.smooth_prior)


def _column_kinds(data: Dataset) -> Iterator[tuple[str, Dataset]]:
    """Yield the table as it is, with numbers as categories, and with whole numbers as numbers."""
    yield "", data
    if numbers := data.number_columns:
        yield "category", data.with_roles(numbers, "category")
    if whole := whole_number_categories(data.table, data.kinds):
        yield "number", data.with_roles(whole, "number")


def _refit_options(data: Dataset, options: Options) -> Iterator[Options]:
    """Yield the combinations of options that affect this table and need a new fit."""
    # A uniform prior is tried only if chosen. Otherwise it is the mistake of omitting the prior.
    priors = [options.prior, Options().prior]
    variances, texts = [options.variance], [options.text_model]
    if data.columns_of("number"):
        variances += ["n-1", "n"]
    if data.columns_of("text") or data.columns_of("word"):
        texts += ["multinomial", "bernoulli", "binary"]
    # Practice and most homework use Naive Bayes, whichever model is on show.
    models: list[ModelKey] = [options.model, "nb"]
    for model, prior, variance, text in dict.fromkeys(product(models, priors, variances, texts)):
        yield replace(options, model=model, prior=prior, variance=variance, text_model=text)
