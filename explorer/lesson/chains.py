"""The first-order chain that a lesson has set up, whichever page asks for it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.markov import MarkovSettings, Opening, Start
from explorer.lesson.remembering import Remember, afresh
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio, exact_alpha
from explorer.models.core.probability import Distribution, about
from explorer.models.markov import texts
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.reading import START, read, read_row
from explorer.models.markov.symbols import Sequences
from explorer.tables.column import Categories


@dataclass(frozen=True, eq=False)
class StartedChain:
    chain: MarkovChain  # chain.step((i,), j) is p(xₙ=j | xₙ₋₁=i), and 0/0 if i has no way out
    start: tuple[Ratio, ...]  # p(x₁), for each of chain.states


def current_chain(lesson: Lesson) -> StartedChain:
    """Return the chain of the Markov page and its start, or raise InputError if there is none."""
    settings = lesson.markov
    if settings.source == "hidden":
        reading = read(settings.typed)
        return StartedChain(reading.chain, reading.start.known)
    if settings.source == "matrix":
        chain = read(settings.typed).chain
    else:
        chain = counted(sequences_in(lesson), settings.alpha)
    start = Start() if settings.path_start.opening == "given" else settings.path_start
    return StartedChain(chain, start_of(chain, settled(start, settings, "counted")))


def columns_of(lesson: Lesson) -> tuple[str, str | None]:
    """Name the column that is read, and the one that groups its rows."""
    settings, columns = lesson.markov, lesson.data.table.columns
    name = settings.column if settings.column and settings.column in columns else lesson.data.target
    return name, settings.group if settings.group in columns and settings.group != name else None


def sequences_in(lesson: Lesson, remember: Remember = afresh) -> Sequences:
    settings, table = lesson.markov, lesson.data.table
    if settings.source != "column":
        split = texts.by_character if settings.source == "characters" else texts.by_word
        return remember(split, settings.text, settings.by_line)
    name, group = columns_of(lesson)
    if lesson.data.role(name) == "text":
        raise InputError(Message("This column holds sentences. Choose one of repeating labels."))
    return remember(_down_a_column, table[name].categories, group and table[group].categories)


def _down_a_column(column: Categories, owners: Categories | None) -> Sequences:
    return Sequences.grouped(column, owners.codes) if owners else Sequences.single(column)


def counted(sequences: Sequences, alpha: float) -> MarkovChain:
    return MarkovChain.counted_in(sequences, 1, exact_alpha(alpha))


def settled(start: Start, settings: MarkovSettings, usual: Opening) -> Start:
    """Say how the chain starts, where the user has not chosen. A matrix has nothing to count."""
    opening = usual if start.opening == "usual" else start.opening
    if opening == "counted" and settings.is_typed:
        opening = "uniform"
    return replace(start, opening=opening)


def first_state(chain: MarkovChain, start: Start) -> int:
    return chain.states.index(start.state) if start.state in chain.states else 0


def typed_start(chain: MarkovChain, start: Start) -> Distribution:
    typed = dict(start.typed)
    return read_row([typed.get(state, "") for state in chain.states])


def start_of(chain: MarkovChain, start: Start) -> tuple[Ratio, ...]:
    """Return p(x₁) for each state, or raise InputError if it is typed and unfinished."""
    opening = start.opening
    states = range(len(chain.states))
    if opening == "state":
        first = first_state(chain, start)
        certain = [int(state == first) for state in states]
        return tuple(Ratio.given(Fraction(p), str(p)) for p in certain)
    if opening == "uniform":
        return (Ratio(1, len(states)),) * len(states)
    if opening != "typed":
        return tuple(map(chain.start, states))
    row = typed_start(chain, start)
    if fault := row.fault:
        raise InputError(about(START, fault))
    if not row.is_whole:
        raise InputError(Message("Type the initial probabilities. They must sum to 1."))
    return row.known
