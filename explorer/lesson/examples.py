"""The examples that each page offers, and the blank problems that New opens."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from explorer.lesson import Lesson
from explorer.lesson.given import BLANK, GivenSettings
from explorer.lesson.markov import FIRST_MATRIX, MarkovSettings
from explorer.lesson.work import has_own_table
from explorer.locales import Message, _, language
from explorer.models.given.gaussians import TypedGaussians
from explorer.models.given.templates import problems
from explorer.models.markov import samples as chain_samples
from explorer.models.markov.typed import TypedChain
from explorer.models.networks.samples import networks
from explorer.models.plane import samples as gaussian_samples
from explorer.models.plane.presets import PRESETS, preset_of
from explorer.tables import samples

Change = Callable[[Lesson], Lesson]


@dataclass(frozen=True)
class Example:
    key: str
    title: str
    credit: str
    is_shown: bool
    change: Change | None = None  # None for a sample table, whose key is that of the catalogue


def tables(lesson: Lesson) -> list[Example]:
    catalogue, code = samples.catalogue(), language.get()
    sample = None if has_own_table(lesson) else lesson.data.source.sample
    shown = sample and samples.translated(sample, code)
    keys = dict.fromkeys(samples.translated(key, code) for key in catalogue)
    return [
        Example(key, catalogue[key].title[code], catalogue[key].credit[code], key == shown)
        for key in keys
    ]


def tables_and_probabilities(lesson: Lesson) -> list[Example]:
    given, code = lesson.given, language.get()
    is_table_hidden = given.on and not given.follows_table
    rows = [
        replace(table, is_shown=table.is_shown and not is_table_hidden) for table in tables(lesson)
    ]
    return rows + [
        Example(
            f"given-{key}",
            problem.title[code],
            problem.credit[code],
            given.on and not given.edited and given.start == key,
            partial(_with_given, key),
        )
        for key, problem in problems().items()
    ]


def planes(lesson: Lesson) -> list[Example]:
    settings, code = lesson.boundaries, language.get()
    preset = settings.source == "scene" and preset_of(settings.scene)
    given = settings.source == "given" and gaussian_samples.sample_of(settings.typed)
    generated = [
        Example(key, _(scene.title), "", key == preset, partial(_with_preset, key))
        for key, scene in PRESETS.items()
    ]
    return generated + [
        Example(
            f"given-{key}",
            sample.title[code],
            sample.credit[code],
            key == given,
            partial(_with_gaussians, sample.typed),
        )
        for key, sample in gaussian_samples.gaussian_samples().items()
    ]


def bayesian_networks(lesson: Lesson) -> list[Example]:
    shown, code = not lesson.network.edited and lesson.network.start, language.get()
    return [
        Example(
            key, sample.title[code], sample.credit[code], key == shown, partial(_with_network, key)
        )
        for key, sample in networks().items()
    ]


def chains(lesson: Lesson) -> list[Example]:
    settings, code, weather = lesson.markov, language.get(), MarkovSettings().text
    shown = settings.is_typed and chain_samples.sample_of(settings.typed)
    is_weather = settings.source == "words" and settings.text == weather
    is_two_states = settings.source == "matrix" and settings.typed == FIRST_MATRIX
    found = [
        Example("weather", _("18 days of weather"), "", is_weather, partial(_with_text, weather)),
        Example("two", _("Two states"), "", is_two_states, partial(_with_chain, FIRST_MATRIX)),
    ]
    for key, sample in chain_samples.chains().items():
        title = sample.title[code] + (" (HMM)" if sample.is_hidden else "")
        found.append(
            Example(key, title, sample.credit[code], key == shown, partial(_with_chain, key))
        )
    return found


def _with_given(start: str, lesson: Lesson) -> Lesson:
    return replace(lesson, given=GivenSettings.starting(start))


def _with_preset(key: str, lesson: Lesson) -> Lesson:
    return replace(lesson, boundaries=lesson.boundaries.with_preset(key))


def _with_gaussians(typed: TypedGaussians, lesson: Lesson) -> Lesson:
    return replace(lesson, boundaries=lesson.boundaries.with_gaussians(typed))


def _with_network(start: str, lesson: Lesson) -> Lesson:
    return replace(lesson, network=lesson.network.starting(start))


def _with_chain(chain: TypedChain | str, lesson: Lesson) -> Lesson:
    return replace(lesson, markov=lesson.markov.with_chain(chain))


def _with_text(text: str, lesson: Lesson) -> Lesson:
    settings = lesson.markov.with_source("words")
    settings = settings.asking(settings.question.for_another_chain())
    return replace(lesson, markov=replace(settings, text=text))


@dataclass(frozen=True)
class Blank:
    """One answer to "What does your problem give you?"."""

    title: Message
    detail: Message
    route: str
    change: Change


BLANKS = {
    "rows": Blank(
        Message("Rows of data"), Message("A table of features and a class"), "", Lesson.with_blank
    ),
    "probabilities": Blank(
        Message("Probabilities"),
        Message("A prior and likelihoods"),
        "",
        partial(_with_given, BLANK),
    ),
    "gaussians": Blank(
        Message("Means and covariances"),
        Message("A Gaussian for each class"),
        "boundaries",
        partial(_with_gaussians, TypedGaussians()),
    ),
    "network": Blank(
        Message("A Bayesian network"),
        Message("A graph, and a table for each node"),
        "network",
        partial(_with_network, BLANK),
    ),
    "sequence": Blank(
        Message("A sequence of states"),
        Message("To count a Markov chain from"),
        "markov",
        partial(_with_text, ""),
    ),
    "chain": Blank(
        Message("A transition matrix"),
        Message("A Markov chain's probabilities"),
        "markov",
        partial(_with_chain, TypedChain.blank(hidden=False)),
    ),
    "hmm": Blank(
        Message("A hidden Markov model (HMM)"),
        Message("Transitions, emissions and observations"),
        "markov",
        partial(_with_chain, TypedChain.blank(hidden=True)),
    ),
}
