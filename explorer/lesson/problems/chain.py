"""The problem of the Markov page: the section that is open, or an HMM's algorithm."""

from dataclasses import replace
from random import Random

from explorer.lesson import Lesson
from explorer.lesson.chains import counted, sequences_in, start_of
from explorer.lesson.markov import MarkovSettings, Start
from explorer.lesson.problems import Problem
from explorer.lesson.shown_chain import ShownChain
from explorer.locales import Message
from explorer.models.markov.names import UNOBSERVED
from explorer.models.markov.reading import read
from explorer.models.markov.sequences import StatePath
from explorer.models.markov.typed import TypedChain
from explorer.tables.column import MISSING
from explorer.teaching.chains import along_path
from explorer.teaching.exercise import Exercise, one_of
from explorer.teaching.hidden import from_reading
from explorer.teaching.long_run import after_steps, until_absorbed
from explorer.teaching.variants import most_like, moved_row


def _exercise(lesson: Lesson, seed: int | None) -> Exercise:
    settings, random = lesson.markov, Random(seed)
    if settings.source == "hidden":
        return _of_hidden(settings, seed)
    shown = _shown(lesson)
    original = _of_section(shown, None)
    return original if seed is None else most_like(original, lambda: _of_section(shown, random))


def _shown(lesson: Lesson) -> ShownChain:
    settings = lesson.markov
    if settings.is_typed:
        return ShownChain(settings, read(settings.typed).chain)
    sequences = sequences_in(lesson)
    return ShownChain(settings, counted(sequences, settings.alpha), sequences)


def _asks_path(settings: MarkovSettings) -> bool:
    return settings.section in ("path", "orders")


def _of_section(shown: ShownChain, random: Random | None) -> Exercise:
    """Make the exercise of the open section or, with `random`, a variant of it."""
    if random and shown.settings.is_typed:
        shown = replace(shown, chain=read(_with_moved_rows(shown.settings.typed, random)).chain)
    chain, settings = shown.chain, shown.settings
    if _asks_path(settings):
        path = _another_path(shown, random) if random else shown.path()
        return along_path(chain, path, shown.sequences, shown.path_start.opening == "counted")
    start = shown.future_start
    if random and not settings.is_typed:
        start = Start("state", one_of(random, chain.states))
    if settings.section == "future":
        return after_steps(chain, start_of(chain, start), settings.steps)
    found = chain.absorption()
    if start == shown.future_start:
        start = shown.until_absorbed(found).future_start
    return until_absorbed(chain, found, start_of(chain, start))


def _with_moved_rows(typed: TypedChain, random: Random) -> TypedChain:
    return replace(typed, rows=tuple(moved_row(row, random) for row in typed.rows))


def _another_path(shown: ShownChain, random: Random) -> StatePath:
    """Keep the path's first state and its length, and draw the rest among the possible steps."""
    chain, path = shown.chain, shown.path()
    states = path.states[:1]
    for _ in path.states[1:]:
        possible = chain.next_probabilities((states[-1],)) > 0
        states.append(one_of(random, possible.nonzero()[0].tolist() or states))
    return StatePath.of(chain, states, path.factors[:1] * len(chain.states))


def _of_hidden(settings: MarkovSettings, seed: int | None) -> Exercise:
    reading, random = read(settings.typed), Random(seed)
    original, typed = from_reading(reading, settings.sweep), reading.typed

    def draw() -> Exercise:
        names, seen = typed.symbol_names, reading.trellis.seen
        symbols = [UNOBSERVED if k == MISSING else one_of(random, names) for k in seen]
        other = replace(typed, seen=", ".join(symbols), start=moved_row(typed.start, random))
        return from_reading(read(other), settings.sweep)

    return original if seed is None else most_like(original, draw)


def _variation(lesson: Lesson) -> Message:
    settings = lesson.markov
    if settings.source == "hidden":
        return Message("A variant observes other symbols, and its start is moved a little.")
    if not settings.is_typed and _asks_path(settings):
        return Message("A variant asks about another path.")
    if not settings.is_typed:
        return Message("A variant starts from another state.")
    if _asks_path(settings):
        return Message("A variant asks about another path, and its transitions are moved a little.")
    return Message("A variant's transitions are moved a little.")


CHAIN = Problem(
    Message("The question on Markov chains & HMM"),
    Message("To change the chain or what is asked, go to Markov chains & HMM."),
    _exercise,
    _variation,
)
