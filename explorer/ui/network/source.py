"""Which network is on show: a sample, one made from another page's model, or the user's own."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from explorer.lesson import Lesson
from explorer.lesson.chains import current_chain
from explorer.lesson.network import CHAIN, NetworkSettings, Observation
from explorer.locales import Message, _
from explorer.models.classifiers.choice import MODELS, choosing
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.options import Options
from explorer.models.markov import reading as chains
from explorer.models.networks import templates
from explorer.models.networks.reading import NetworkReading, read
from explorer.models.networks.samples import SampleNetwork, networks
from explorer.models.networks.templates import Columns, Start
from explorer.models.networks.typed import TypedNetwork
from explorer.ui.controls import given
from explorer.ui.controls.examples import table_picker
from explorer.ui.controls.widgets import menu
from explorer.ui.network.figures.layout import LARGE
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session

SHORT_TABLE = 9  # rows. A large network opens on a table that fits beside it


@dataclass(frozen=True, eq=False)
class OnShow:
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
    def tabulated(self) -> int:
        """The node whose table is shown: the chosen one, or else the one with the most parents."""
        if self.settings.node == self.node:
            return self.node
        nodes = self.typed.nodes
        most_rows = SHORT_TABLE if len(nodes) >= LARGE else math.inf
        parent_counts = [len(node.parents) if len(node.rows) <= most_rows else -1 for node in nodes]
        return parent_counts.index(max(parent_counts))

    def named(self, positions: tuple[int, ...]) -> list[str]:
        return [self.names[i] for i in positions if i < len(self.names)]


def on_show(session: Session) -> OnShow:
    """Raise InputError if another page's model cannot be a network."""
    start = _start(session)
    return OnShow(session.lesson.network, start, session.remember(read, start.typed))


def columns(session: Session) -> Columns:
    options = session.lesson.options
    if session.lesson.network.start == "tree":  # smoothed, as TAN is on the other pages
        options = choosing(options, "tan")
    return session.remember(Columns.of, session.lesson.data, options)


def usual_values() -> tuple[str, ...]:
    return _("yes"), _("no")


def _start(session: Session) -> Start:
    lesson, settings = session.lesson, session.lesson.network
    if settings.edited:
        return Start(settings.edited)
    if sample := networks().get(settings.start):
        return Start(sample.typed[session.language])
    if settings.follows_chain and lesson.markov.source == "hidden":
        return templates.from_hidden(session.remember(chains.read, lesson.markov.typed))
    if settings.follows_chain:
        started = current_chain(lesson)
        private = lesson.markov.source == "column" and bool(lesson.data.source.file_name)
        return templates.from_chain(started.chain, started.start, private)
    if settings.start == "naive" and lesson.given.on:
        return templates.from_given(given.on_show(session)[0])
    query = tuple(lesson.query.items())
    if settings.follows_table and settings.start == "naive":
        return session.remember(_naive, columns(session), lesson.options, query, session.language)
    if settings.follows_table:
        return session.remember(_from_table, columns(session), settings.start, query)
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


def sidebar(session: Session) -> None:
    """Offer to make a network of another page's model."""
    settings = session.lesson.network
    titles = {
        "columns": _("The table's columns"),
        "naive": _("Naive Bayes"),
        "tree": _("Tree-augmented (TAN)"),
        CHAIN: _("The Markov chain"),
    }

    def picked(key: str) -> None:
        session.change(Lesson, network=session.lesson.network.starting(key))

    current = "" if settings.edited else settings.start
    menu(_("Make a network from"), titles, bind(session, "network", current, picked))
    if settings.follows_table or (settings.edited and settings.section == "build"):
        table_picker(session)
