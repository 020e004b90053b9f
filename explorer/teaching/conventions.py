"""Find the conventions under which a book's number is right, or the slip that gives it.

The more that is tried, the more numbers match by chance. So each digit of a number pays for one
departure from the working on show, and only the explanations with the fewest are kept.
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
from explorer.models.core.options import ModelKey, Options
from explorer.models.core.slips import Slip
from explorer.models.core.steps import slips_in, worked
from explorer.tables.dataset import Dataset
from explorer.teaching.classifying import steps_by_hand
from explorer.teaching.entry import LARGEST, Entry
from explorer.teaching.rounding import from_rounded

USUAL_ALPHAS, RARER_ALPHAS = (0, 1), (0.5, 2)
PLACES = (3, 2, 4)  # to which books round their factors, the commonest first
# A common convention counts as one departure, and these as more. Slips are many, so they cost most.
RARE, ROUNDING, SLIP = 2, 2, 3


@dataclass(frozen=True, eq=False)
class Setting:
    """Another way to set up the table on show."""

    data: Dataset
    options: Options
    recast: str = ""  # the kind that the columns of the other kind were given, if any


@dataclass(frozen=True, eq=False)
class Result:
    """A posterior or a product, worked in one way. With no departure it is the one on show."""

    name: str
    value: Number
    departures: int = 0
    setting: Setting | None = field(default=None, repr=False)
    places: int | None = None  # to which each factor was rounded
    slips: tuple[Slip, ...] = ()  # each of which gives it

    @cached_property
    def size(self) -> float:
        return float(min(self.value, LARGEST))


def explanations(results: Sequence[Result], entry: Entry) -> list[Result]:
    """Return the simplest of the results that are that number, to the digits that it gives.

    One that is the number exactly is listed even beside a simpler one that only rounds to it.
    """
    size, reach = float(entry.value), float(entry.unit + abs(entry.value) / 1000)
    results = [own for own in results if abs(own.size - size) <= reach]  # floats sift quickly
    if on_show := [own for own in results if not own.departures and entry.matches(own.value)]:
        return on_show
    exact = [result for result in results if entry.is_exactly(result.value)]
    rounding = [result for result in results if _rounds_to(entry, result)]
    return _merged(_simplest(exact + rounding) + _simplest(exact))


def _merged(results: list[Result]) -> list[Result]:
    """Say each number once: by the first setting that gives it, or by all the slips that do."""
    places = next((result.places for result in results if result.places), None)
    found: dict[tuple[object, ...], Result] = {}
    for result in (own for own in results if own.places in (None, places)):
        key = result.name, f"{result.size:.9g}", bool(result.slips)
        first = found.setdefault(key, result)
        found[key] = replace(first, slips=tuple(dict.fromkeys(first.slips + result.slips)))
    return list(found.values())


def _rounds_to(entry: Entry, result: Result) -> bool:
    if entry.unit >= 1 and entry.value == 0:  # a bare 0 is no rounding of a small product
        return False
    return entry.rounds(result.value) and result.departures <= entry.digits


def _simplest(results: list[Result]) -> list[Result]:
    fewest = min((result.departures for result in results), default=0)
    return [result for result in results if result.departures == fewest]


def of_model(model: Classifier, query: Query) -> list[Result]:
    """Work a query as it is on show, from rounded factors, and under each usual slip."""
    answer = model.explain(_asked(query, model.kinds))
    slipped = _slipped(model, answer) if isinstance(model, NaiveBayes) else ()
    return [*_results(answer), *slipped]


def of_table(data: Dataset, options: Options, query: Query) -> list[Result]:
    """Work it by the options' model, and under each usual convention as well."""
    results = of_model(choice.chosen_model(data, options), query)
    for setting, model in _other_settings(data, options):
        if departures := _departures(setting, options):
            with suppress(InputError):  # a value that this reading cannot take gives no number
                answer = model.explain(_asked(query, model.kinds))
                results += _results(answer, departures, setting)
    return results


def _asked(query: Query, kinds: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in query.items() if name in kinds and value}


def _results(
    answer: Answer, departures: int = 0, setting: Setting | None = None
) -> Iterator[Result]:
    for name, value in _named(answer.posterior, answer.joint).items():
        yield Result(name, value, departures, setting)
    is_product = not answer.summands
    for places in PLACES if departures <= 1 and is_product else ():
        for name, value in _named(*from_rounded(answer, places)).items():
            yield Result(name, value, departures + ROUNDING, setting, places)


def _named(posterior: dict[str, Number], joint: dict[str, Number]) -> dict[str, Number]:
    posteriors = {f"p(y={label} | x)": value for label, value in posterior.items()}
    return posteriors | {f"p(x, y={label})": value for label, value in joint.items()}


def _slipped(model: NaiveBayes, answer: Answer) -> Iterator[Result]:
    try:
        steps = steps_by_hand(model, answer)
    except InputError:
        return
    names = _named(answer.posterior, answer.joint)
    for slip in slips_in(steps):
        values = worked(steps, slip)
        yield from (Result(name, values[name], SLIP, slips=(slip,)) for name in names)


def _departures(setting: Setting, own: Options) -> int:
    """Count the conventions that differ. α and the smoothing of the prior are one."""
    tried = setting.options
    is_smoothed_alike = (tried.alpha, tried.smooth_prior) == (own.alpha, own.smooth_prior)
    smoothing = 1 if tried.alpha in (own.alpha, *USUAL_ALPHAS) else RARE
    return sum(
        [
            0 if is_smoothed_alike else smoothing,
            tried.variance != own.variance,
            tried.text_model != own.text_model,
            tried.prior != own.prior,
            tried.model != own.model,
            RARE if setting.recast else 0,
        ]
    )


def _other_settings(data: Dataset, options: Options) -> Iterator[tuple[Setting, Classifier]]:
    for recast, variant in _readings(data):
        for fixed in _fittings(variant, options):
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


def _readings(data: Dataset) -> Iterator[tuple[str, Dataset]]:
    yield "", data
    if numbers := data.number_columns:
        yield "category", data.with_roles(numbers, "category")
    if whole := whole_number_categories(data.table, data.kinds):
        yield "number", data.with_roles(whole, "number")


def _fittings(data: Dataset, options: Options) -> Iterator[Options]:
    """List the options that bear on this table and need it to be fitted again."""
    # A uniform prior is tried only if chosen. Otherwise it is the slip of leaving the prior out.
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
