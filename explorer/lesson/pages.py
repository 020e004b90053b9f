"""The one description of each page. `PAGES` lists them by route, in the order of the menu."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from explorer.lesson import Lesson, examples
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.checkup import CheckupSettings
from explorer.lesson.evaluation import EvaluationSettings
from explorer.lesson.examples import Example
from explorer.lesson.first_page import FirstPageSettings
from explorer.lesson.given import GivenSettings
from explorer.lesson.graph import GraphSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.network import NetworkSettings
from explorer.lesson.practice import PracticeSettings
from explorer.lesson.priors import PriorSettings
from explorer.lesson.problems import Problem
from explorer.lesson.problems.chain import CHAIN
from explorer.lesson.problems.classification import FIRST_PAGE, PLANE
from explorer.lesson.problems.network import NETWORK
from explorer.locales import Message
from explorer.models.core.options import Options
from explorer.models.plane.presets import preset_of
from explorer.models.plane.samples import sample_of
from explorer.teaching.exercises import conventions_for
from explorer.teaching.free import FreeQuestion

Fields = Mapping[str, object]  # some fields of a Lesson, by name


def _table(lesson: Lesson) -> Fields:
    sample = lesson.data.source.sample
    usual = Lesson.opening(sample) if sample else Lesson()
    return {"data": lesson.data, "options": lesson.options, "query": usual.query}


def _table_and_query(lesson: Lesson) -> Fields:
    return {"data": lesson.data, "options": lesson.options, "query": lesson.query}


@dataclass(frozen=True)
class Page:
    title: Message  # in the menu
    topic: Message  # the heading: the topic's standard name
    hint: Message  # one line that says what to try
    # It has page.py with show(session), export.py with document(session), and help.toml.
    package: str
    settings: type  # a frozen dataclass. A link to the page holds it whole, unless `reads` has it
    # What else of the lesson the page shows, and so what a link to it holds.
    reads: Callable[[Lesson], Fields] = _table_and_query
    # Whether a change made it another problem, whose answer a presenter must reveal afresh.
    is_another_problem: Callable[[Lesson, Lesson], bool] = lambda old, new: False
    examples: Callable[[Lesson], list[Example]] = examples.tables
    # What the page must be set to, to show a table that the user has just opened.
    showing_table: Callable[[Lesson], Lesson] = lambda lesson: lesson
    can_reveal: Callable[[Lesson], bool] = lambda lesson: True
    opens_hidden: bool = False  # whether presenting hides the answer without being asked
    # How its problem is set as a question. `reads` must then hold all that the problem needs.
    problem: Problem | None = None


def _differs_in(choice: Callable[[Lesson], object]) -> Callable[[Lesson, Lesson], bool]:
    return lambda old, new: choice(old) != choice(new)


def _naive_bayes_reads(lesson: Lesson) -> Fields:
    counted = {**_table_and_query(lesson), "losses": lesson.losses}
    if not lesson.given.on:
        return {**counted, "checkup": lesson.checkup}
    return {
        **(counted if lesson.given.follows_table else {}),
        "given": lesson.given.on_show(),
        "first_page": FirstPageSettings(checked=lesson.first_page.checked),
    }


def _boundaries_reads(lesson: Lesson) -> Fields:
    shown = {"boundaries": lesson.boundaries.on_show()}
    if lesson.boundaries.source == "table":
        return {**shown, **_table(lesson), "checkup": lesson.checkup, "losses": lesson.losses}
    return {**shown, "options": Options(variance=lesson.options.variance)}


def _is_another_plane(old_lesson: Lesson, new_lesson: Lesson) -> bool:
    old, new = old_lesson.boundaries, new_lesson.boundaries
    if (old.source, old.scene.seed) != (new.source, new.scene.seed):
        return True
    if old.scene != new.scene:
        return preset_of(new.scene) is not None and new.sliding is old.sliding
    return old.typed != new.typed and sample_of(new.typed) is not None


def _plotting_table(lesson: Lesson) -> Lesson:
    return replace(lesson, boundaries=lesson.boundaries.with_source("table"))


def _network_reads(lesson: Lesson) -> Fields:
    network, given = lesson.network, lesson.given
    source: Fields = {}
    if network.follows_chain:
        source = _markov_reads(lesson)
    elif network.follows_table and network.start == "naive" and given.on:
        counted = _table_and_query(lesson) if given.follows_table else {}
        source = {**counted, "given": given.on_show()}
    elif network.follows_table:
        source = _table_and_query(lesson)
    return {**source, "network": network.on_show()}


def _first_answer(lesson: Lesson) -> Fields:
    """Return what a page needs to compare its answer with the first page's, or to know not to."""
    return {**_table_and_query(lesson), "given": GivenSettings(on=lesson.given.on)}


def _priors_reads(lesson: Lesson) -> Fields:
    first = lesson.first_page
    columns = FirstPageSettings(
        more_columns=first.more_columns, ranking=first.ranking, ranked_for=first.ranked_for
    )
    return {**_first_answer(lesson), "first_page": columns}


def _markov_reads(lesson: Lesson) -> Fields:
    table = _table(lesson) if lesson.markov.source == "column" else {}
    return {**table, "markov": lesson.markov.on_show()}


def _evaluate_reads(lesson: Lesson) -> Fields:
    deciding = {"losses": lesson.losses, "to_predict": lesson.to_predict}
    return {**_table(lesson), **deciding, "checkup": lesson.checkup}


def problem_of(lesson: Lesson) -> Problem:
    """Return the problem that Practice asks. A stored lesson may name a page that has none."""
    return _page_asked(lesson).problem or FIRST_PAGE


def _page_asked(lesson: Lesson) -> Page:
    page = PAGES.get(lesson.practice.page)
    return page if page and page.problem else PAGES[""]


def _practice_reads(lesson: Lesson) -> Fields:
    settings = lesson.practice
    checked = "" if settings.is_set else lesson.first_page.checked
    source: Fields = {"options": conventions_for(settings.topic, lesson.options)}
    if settings.topic == "own":
        source = _table_and_query(lesson)
    if settings.topic == "query":
        source = {**source, **_page_asked(lesson).reads(lesson)}
    if checked:
        source = {**source, **_naive_bayes_reads(lesson)}
    exercise = [settings.topic, str(settings.drawn_from)]
    attempts = (old for old in settings.attempts if old.exercise.split()[:2] == exercise)
    free = settings.free if settings.topic == "free" else FreeQuestion()
    return {
        **source,
        "practice": replace(settings, attempts=tuple(attempts), free=free),
        "first_page": FirstPageSettings(checked=checked),
        "checkup": CheckupSettings(),
    }


def _practising_on_table(lesson: Lesson) -> Lesson:
    if lesson.practice.is_set or lesson.practice.topic in ("query", "free"):
        return lesson
    return lesson.changed(PracticeSettings, {"topic": "own"})


PAGES = {
    "": Page(
        Message("Naive Bayes"),
        Message("Naive Bayes classifier"),
        Message("Edit the table or change the query, and watch each class's product change."),
        "explorer.ui.naive_bayes",
        FirstPageSettings,
        _naive_bayes_reads,
        _differs_in(lambda lesson: (lesson.given.on, lesson.given.start)),
        examples.tables_and_probabilities,
        problem=FIRST_PAGE,
    ),
    "boundaries": Page(
        Message("GDA boundaries"),
        Message("Gaussian discriminant analysis (GDA) and Naive Bayes"),
        Message(
            "Move a slider and watch the two decision boundaries, or click a point to classify it."
        ),
        "explorer.ui.boundaries",
        BoundarySettings,
        _boundaries_reads,
        _is_another_plane,
        examples.planes,
        _plotting_table,
        problem=PLANE,
    ),
    "independence": Page(
        Message("Independence"),
        Message("Conditional independence"),
        Message(
            "Naive Bayes strikes the other features from each condition. Click one to put it back."
        ),
        "explorer.ui.independence",
        GraphSettings,
        _first_answer,
    ),
    "network": Page(
        Message("Bayesian networks"),
        Message("Bayesian networks"),
        Message("Click a value to observe it, and watch the other nodes change."),
        "explorer.ui.network",
        NetworkSettings,
        _network_reads,
        _differs_in(lambda lesson: (lesson.network.start, lesson.network.section)),
        examples.bayesian_networks,
        problem=NETWORK,
    ),
    "priors": Page(
        Message("Priors"),
        Message("Dirichlet priors and smoothing"),
        Message("A counted probability is itself uncertain. Use fewer rows, and the curves widen."),
        "explorer.ui.priors",
        PriorSettings,
        _priors_reads,
    ),
    "markov": Page(
        Message("Markov chains & HMM"),
        Message("Markov chains"),
        Message("Each state depends only on the one before it. Edit the chain, or type a path."),
        "explorer.ui.markov",
        MarkovSettings,
        _markov_reads,
        _differs_in(
            lambda lesson: (lesson.markov.source, lesson.markov.section, lesson.markov.sweep)
        ),
        examples.chains,
        problem=CHAIN,
    ),
    "evaluate": Page(
        Message("Evaluate"),
        Message("Evaluate and predict"),
        Message(
            "See which model is best on your table and where it errs, and then predict new rows."
        ),
        "explorer.ui.evaluate",
        EvaluationSettings,
        _evaluate_reads,
        can_reveal=lambda lesson: False,
    ),
    "practice": Page(
        Message("Practice"),
        Message("Practice"),
        Message("Work each step by hand. The page checks it, and names any common mistake."),
        "explorer.ui.practice",
        PracticeSettings,
        _practice_reads,
        _differs_in(
            lambda lesson: (lesson.practice.topic, lesson.practice.page, lesson.practice.drawn_from)
        ),
        showing_table=_practising_on_table,
        can_reveal=lambda lesson: lesson.practice.can_be_revealed,
        opens_hidden=True,
    ),
}
