"""Exercises on a hidden Markov model: a generated one, and the one that a teacher has typed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from explorer.locales import Message
from explorer.models.core.steps import WorkedStep
from explorer.models.markov.hidden import HiddenMarkov
from explorer.models.markov.names import UNOBSERVED
from explorer.models.markov.reading import ChainReading
from explorer.models.markov.trellis import Sweep, Trellis
from explorer.tables.column import MISSING
from explorer.teaching.exercise import Exercise, check_length, check_sizes, one_of, some_of, tenths
from explorer.teaching.formulas import given
from explorer.teaching.trellis import TrellisSteps

STATES, SYMBOLS, LENGTH = ("1", "2"), ("a", "b", "c"), 3
# Rows of emissions, in tenths. The cells of a row differ, so that a misread one is detected.
EMISSIONS = [(1, 2, 7), (1, 3, 6), (1, 4, 5), (2, 3, 5)]
SHORTER = Message("Shorten the observed sequence.")

FORWARD = Message("α(j) is the probability of the symbols so far, together with state j now.")
BACKWARD = Message("β(i) is the probability of the later symbols, given state i now.")
VITERBI = Message(
    "α(j) is the probability of the symbols so far, together with state j now. "
    "δ(j) counts only the likeliest path to j, so δ₁ = α₁."
)
POSTERIOR = Message("γ(j) is the probability of state j now, given all the symbols.")
MEANINGS: dict[Sweep, list[Message]] = {
    "forward": [FORWARD],
    "backward": [BACKWARD],
    "viterbi": [VITERBI],
    "smoothed": [FORWARD, BACKWARD, POSTERIOR],
}


def from_reading(reading: ChainReading, sweep: Sweep) -> Exercise:
    """Make the exercise of one algorithm, on a typed model and its observed symbols."""
    trellis, typed = reading.trellis, reading.typed
    check_length(len(trellis.seen) * len(typed.names) - len(typed.names), SHORTER)
    trellis.check_possible()
    writer = TrellisSteps(
        typed.names,
        typed.symbol_names,
        reading.start.known,
        [row.known for row in reading.rows],
        [row.known for row in reading.emissions],
        trellis.seen.tolist(),
    )
    steps = list(_steps(writer, trellis, sweep))
    check_length(len(steps), SHORTER)
    symbols = [UNOBSERVED if k == MISSING else typed.symbol_names[k] for k in writer.seen]
    task = Message(
        "A hidden Markov model (HMM) emits o = {symbols}. {asked}",
        symbols=", ".join(symbols),
        asked=_asked(sweep),
    )
    conventions = list(MEANINGS[sweep])
    if trellis.unobserved:
        conventions.append(
            Message("? is a step that was not observed. Any symbol fits, so p(? | j) = 1.")
        )
    if sweep == "forward" and writer.seen[-1] == MISSING:
        conventions.append(POSTERIOR)
    exercise = Exercise(task, steps, cards=writer.cards(), conventions=conventions)
    check_sizes(exercise, SHORTER)
    return exercise


def _asked(sweep: Sweep) -> Message:
    return {
        "forward": Message("Find p(o) by the forward algorithm."),
        "backward": Message("Find p(o) by the backward algorithm."),
        "viterbi": Message("Find the likeliest path of states by the Viterbi algorithm."),
        "smoothed": Message("Find the posterior of each hidden state."),
    }[sweep]


def _steps(writer: TrellisSteps, trellis: Trellis, sweep: Sweep) -> Iterator[WorkedStep]:
    if sweep == "backward":
        yield from (*writer.backward(), writer.probability_by_backward())
        return
    yield from writer.first_column()
    if sweep == "viterbi":
        yield from writer.viterbi()
        yield from writer.likeliest_path() if trellis.best_path_count == 1 else ()
        return
    yield from writer.forward()
    times: Sequence[int] = [t for t in trellis.unobserved if t == len(writer.seen) - 1]
    if sweep == "smoothed":
        times = range(len(writer.seen))
        yield from writer.backward()
    for t in times:
        yield from writer.posteriors(t)
        yield from writer.prediction(t) if t in trellis.unobserved else ()


def hidden_chain(random: Random) -> Exercise:
    """Draw a model and three observations that have a single likeliest path."""
    while True:
        model = _random_model(random)
        seen = [one_of(random, range(len(SYMBOLS))) for _ in range(LENGTH)]
        if len(set(seen)) > 1 and not _has_tie(model, trellis := model.trellis(seen)):
            break
    symbols = " ".join(SYMBOLS[o] for o in seen)
    task = Message(
        "A hidden Markov model (HMM) emits {symbols}. Find the probability of that, "
        "and of its likeliest path of states.",
        symbols=symbols,
    )
    [start], transitions, emissions = (
        [[given(p) for p in row] for row in table]
        for table in ([model.start], model.transitions, model.emissions)
    )
    writer = TrellisSteps(STATES, SYMBOLS, start, transitions, emissions, seen, symbols)
    steps = [*writer.first_column(), *writer.forward(), *writer.viterbi()]
    path = " → ".join(STATES[j] for j in trellis.best_path)
    conclusion = Message("The likeliest path is {path}.", path=path)
    return Exercise(task, steps, cards=writer.cards(), conventions=[VITERBI], conclusion=conclusion)


def _random_model(random: Random) -> HiddenMarkov:
    """Draw a model whose transition matrix is not symmetric. Links rely on the order of draws."""
    first = one_of(random, tenths(2, 4) + tenths(6, 8))
    leaving = some_of(random, tenths(1, 4), 2)
    transitions = [[1 - leaving[0], leaving[0]], [leaving[1], 1 - leaving[1]]]
    rows = some_of(random, EMISSIONS, 2)
    emissions = [[Fraction(n, 10) for n in some_of(random, row, len(row))] for row in rows]
    return HiddenMarkov(STATES, SYMBOLS, [first, 1 - first], transitions, emissions)


def _has_tie(model: HiddenMarkov, trellis: Trellis) -> bool:
    """Return whether two paths are equally good somewhere, so that neither is the likeliest."""
    *earlier, last = trellis.viterbi.cells
    into = list(zip(*model.transitions, strict=True))
    ways = [column * moves for column in earlier for moves in into]
    return any(len(set(scores)) < len(scores) for scores in [*ways, last])
