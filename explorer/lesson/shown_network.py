"""Which network is on show: a sample, one made from another page's model, or the user's own."""

from dataclasses import dataclass, replace
from functools import cached_property

from explorer.lesson import Lesson
from explorer.lesson.chains import current_chain
from explorer.lesson.network import NetworkSettings, Observation
from explorer.lesson.remembering import Remember, afresh
from explorer.lesson.shown_given import shown_given
from explorer.locales import Message, _, language
from explorer.models.classifiers.choice import MODELS, choosing
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.options import Options
from explorer.models.markov import reading as chains
from explorer.models.networks import templates
from explorer.models.networks.reading import NetworkReading, read
from explorer.models.networks.samples import SampleNetwork, networks
from explorer.models.networks.templates import Columns, Start
from explorer.models.networks.typed import TypedNetwork


@dataclass(frozen=True, eq=False)
class ShownNetwork:
    """A network with the settings as they apply to it. A position that it lacks is passed over."""

    settings: NetworkSettings
    start: Start
    reading: NetworkReading

    @property
    def typed(self) -> TypedNetwork:
        return self.start.typed

    @property
    def names(self) -> list[str]:
        return self.typed.names

    @property
    def notes(self) -> list[Message]:
        return self.start.notes + self.reading.notes

    @property
    def in_fractions(self) -> bool:
        return self.reading.in_fractions and not self.typed.has_long_decimals

    @property
    def sample(self) -> SampleNetwork | None:
        return None if self.settings.edited else networks().get(self.settings.start)

    @cached_property
    def observations(self) -> tuple[Observation, ...]:
        chosen, nodes = self.settings.evidence, self.typed.nodes
        listed = dict(self.start.evidence if chosen is None else chosen)
        return tuple(
            (i, v) for i, v in listed.items() if i < len(nodes) and v < len(nodes[i].values)
        )

    @cached_property
    def evidence(self) -> dict[str, int]:
        """The observations of those nodes whose tables are finished."""
        known = self.reading.network.values
        return {self.names[i]: v for i, v in self.observations if self.names[i] in known}

    @property
    def node(self) -> int:
        chosen = self.settings.node
        if chosen is not None and chosen < len(self.names):
            return chosen
        return self.sample.asked if self.sample else 0

    @property
    def pair(self) -> tuple[int, int]:
        """The nodes whose independence is asked about: by default two that no edge joins."""
        pair, nodes = self.settings.pair, self.typed.nodes
        if pair and pair[0] != pair[1] and max(pair) < len(nodes):
            return pair
        non_adjacent = (
            (a, b)
            for b in range(len(nodes))
            for a in range(b)
            if a not in nodes[b].parents and b not in nodes[a].parents
        )
        return next(non_adjacent, (0, 1))

    @property
    def given(self) -> tuple[int, ...]:
        """The nodes on which that question conditions: by default the observed ones."""
        chosen = self.settings.given
        listed = (i for i, _value in self.observations) if chosen is None else chosen
        return tuple(sorted(set(listed) - set(self.pair)))

    def named(self, positions: tuple[int, ...]) -> list[str]:
        return [self.names[i] for i in positions if i < len(self.names)]


def shown_network(lesson: Lesson, remember: Remember = afresh) -> ShownNetwork:
    """Find the lesson's network. Raise InputError if another page's model cannot be one."""
    start = _start(lesson, remember)
    return ShownNetwork(lesson.network, start, remember(read, start.typed))


def columns(lesson: Lesson, remember: Remember) -> Columns:
    options = lesson.options
    if lesson.network.start == "tree":  # smoothed, as TAN is on the other pages
        options = choosing(options, "tan")
    return remember(Columns.of, lesson.data, options)


def usual_values() -> tuple[str, ...]:
    return _("yes"), _("no")


def _start(lesson: Lesson, remember: Remember) -> Start:
    settings = lesson.network
    if settings.edited:
        return Start(settings.edited)
    if sample := networks().get(settings.start):
        return Start(sample.typed[language.get()])
    if settings.follows_chain and lesson.markov.source == "hidden":
        return templates.from_hidden(remember(chains.read, lesson.markov.typed))
    if settings.follows_chain:
        started = current_chain(lesson)
        private = lesson.markov.source == "column" and bool(lesson.data.source.file_name)
        return templates.from_chain(started.chain, started.start, private)
    if settings.start == "naive" and lesson.given.on:
        typed, _note = shown_given(lesson, lambda: remember(fitted, lesson.data, lesson.options))
        return templates.from_given(typed)
    query = tuple(lesson.query.items())
    if settings.follows_table and settings.start == "naive":
        return remember(_naive, columns(lesson, remember), lesson.options, query, language.get())
    if settings.follows_table:
        return remember(_from_table, columns(lesson, remember), settings.start, query)
    return templates.blank(usual_values())


def _from_table(table: Columns, start: str, query: tuple[tuple[str, str], ...]) -> Start:
    if start == "columns":
        return table.start(dict.fromkeys(table.variables, ()), {})
    return table.start(table.tree, dict(query))


def _naive(
    table: Columns, options: Options, query: tuple[tuple[str, str], ...], _language: str
) -> Start:
    """Some values are named in the user's language, so the result is remembered under it."""
    model = table.model if options.model == "cuts" else fitted(table.data, options)
    start = table.naive_start(model, dict(query))
    if options.model in ("nb", "cuts"):
        return start
    note = Message(
        "The first page is using {model}, so its answer may differ from Naive Bayes's.",
        model=MODELS[options.model],
    )
    return replace(start, notes=[note, *start.notes])
