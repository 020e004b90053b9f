"""Mark a student's entries, and find the slip behind a different number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.core.slips import Slip
from explorer.models.core.steps import Values, WorkedStep, leading_to, result_of, slips_in, worked
from explorer.teaching.entry import Entry, is_finite, rounded, to_places
from explorer.teaching.exercise import Exercise

Verdict = Literal["right", "carried", "wrong", "unreadable"]
# Products and shares of 0s, 1s and equal numbers come to these with no calculation.
TRIVIAL = (0, 1, Fraction(1, 2))
HONEST_ALIKE = 2  # errors that may be the same number by chance


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    slips: tuple[Slip, ...] = ()  # each of which gives a wrong entry
    wordings: Mapping[Slip, Message] = field(default_factory=dict, compare=False)  # of some
    follows_guesses: bool = False  # whether it is wrong only for want of any work before it


def marks(exercise: Exercise, typed: Mapping[str, str]) -> dict[str, Mark]:
    """Mark each step that was filled in. An error counts once, however far it is carried."""
    truth = exercise.values()
    marked: dict[str, Mark] = {}
    entered: dict[str, Entry] = {}
    for step in exercise.steps:
        if not typed.get(step.name, "").strip():
            continue
        try:
            entry = Entry.read(typed[step.name])
        except InputError:
            marked[step.name] = Mark("unreadable")
            continue
        steps = leading_to(exercise.steps, step.name)
        earlier = {own.name: entered[own.name] for own in steps if own.name in entered}
        mark = _Working(steps, truth, earlier, marked).mark(entry)
        if mark.verdict == "carried" and _follows_guesses(entry, earlier, entered, marked):
            mark = Mark("wrong", follows_guesses=True)
        marked[step.name] = mark
        entered[step.name] = entry
    return marked


def _follows_guesses(
    entry: Entry,
    earlier: Mapping[str, Entry],
    entered: Mapping[str, Entry],
    marked: Mapping[str, Mark],
) -> bool:
    """Say that the entries from which this one follows show no work, so that it shows no method.

    `earlier` has those entries, and `entered` all that come before it on the sheet.
    """

    def sources(entries: Mapping[str, Entry]) -> set[Fraction]:
        return {own.value for name, own in entries.items() if not _is_derived(marked[name])}

    guesses = sum(not (_is_derived(marked[n]) or _is_explained(marked[n])) for n in earlier)
    if not guesses or not _is_degenerate(sources(earlier)):
        return False
    if entry.value not in (*TRIVIAL, *(own.value for own in earlier.values())):
        return guesses > HONEST_ALIKE
    return guesses > 1 or _is_degenerate(sources(entered))


def _is_degenerate(values: set[Fraction]) -> bool:
    return len(values) == 1 or values <= {0, 1}


def _is_derived(mark: Mark) -> bool:
    return mark.verdict == "carried" or mark.follows_guesses


def _is_explained(mark: Mark) -> bool:
    """Say that an entry is right, or comes of a usual slip. Any small number rounds to 0."""
    return mark.verdict == "right" or any(slip != "digits" for slip in mark.slips)


@dataclass(frozen=True)
class _Working:
    """One step, which is the last of `steps`, and what the student made of those before it."""

    steps: Sequence[WorkedStep]
    truth: Values
    entries: Mapping[str, Entry]
    marked: Mapping[str, Mark]

    @property
    def earlier(self) -> Values:
        return {name: entry.value for name, entry in self.entries.items()}

    def mark(self, entry: Entry) -> Mark:
        errors = {n: v for n, v in self.earlier.items() if self.marked[n].verdict != "right"}
        # An entry that follows from right entries is right, even if those were rounded.
        sound = {name: value for name, value in self.earlier.items() if name not in errors}
        right = [*self._results({}), *self._results(sound)]
        carried = [*self._results(self.earlier), *self._results(errors)] if errors else []
        if any(map(entry.matches, right)):
            return Mark("right")
        if any(map(entry.matches, carried)):
            return Mark("carried")
        step = self.steps[-1]
        slips = self._giving(entry, list(step.slips)) or self._repeated(entry)
        if not slips:  # then it may have been made in a step that was left empty
            slips = self._giving(entry, slips_in(self.steps))
            if any(slip in self.marked[name].slips for name in errors for slip in slips):
                return Mark("carried")
        if errors and self._follows_unrounded(entry):
            return Mark("carried")
        if not slips and any(map(entry.matches, self._from_rounded())):
            return Mark("carried" if errors else "right")
        if any(entry.rounds(value) or entry.cuts(value) for value in right + carried):
            slips = ["digits", *slips]
        return Mark("wrong", tuple(slips), self._wordings(entry, slips))

    def _wordings(self, entry: Entry, slips: list[Slip]) -> dict[Slip, Message]:
        """Name a slip's factor, if the slip made in just one step gives the entry."""
        operands, found = self._operands(self.earlier), {}
        for step in self.steps:
            for slip in slips:
                if slip in step.wordings and slip in step.slips and step.name not in self.entries:
                    made = {**self.earlier, step.name: result_of(step.slips[slip], operands)}
                    results = {**worked(self.steps, None, made), **made}
                    if entry.matches(results[self.steps[-1].name]):
                        found[slip] = step.wordings[slip]
        return found

    def _operands(self, given: Values) -> Values:
        return {**worked(self.steps[:-1], None, given), **given}

    def _results(self, given: Values) -> list[Number]:
        step, operands = self.steps[-1], self._operands(given)
        return [result_of(rule, operands) for rule in (step.rule, step.shortcut) if rule]

    def _from_rounded(self) -> Iterator[Number]:
        """A student who enters 1/6 may well go on with 0.167."""
        step, known = self.steps[-1], self._operands(self.earlier)
        operands = {name: known[name] for name in step.uses}
        if not all(map(is_finite, operands.values())):
            return
        for digits in (2, 3, 4):
            yield result_of(step.rule, {n: rounded(v, digits) for n, v in operands.items()})
            if all(abs(Fraction(value)) * 10**digits >= 10 for value in operands.values()):
                yield result_of(step.rule, {n: to_places(v, digits) for n, v in operands.items()})

    def _follows_unrounded(self, entry: Entry) -> bool:
        """A student who enters 0.17 may well go on with all the digits on the calculator."""
        step, earlier = self.steps[-1], self.earlier

        def result(moved: Values) -> Number:
            return result_of(step.rule, self._operands({**earlier, **moved}))

        middle, rising, falling = result({}), {}, {}
        for name, own in self.entries.items():
            up, down = own.value + own.doubt, own.value - own.doubt
            is_rising = result({name: up}) >= middle
            rising[name], falling[name] = (up, down) if is_rising else (down, up)
        least, most = result(falling), result(rising)
        is_between = least <= entry.value <= most
        return is_between or entry.matches(least) or entry.matches(most)

    def _repeated(self, entry: Entry) -> list[Slip]:
        """Find an earlier slip that was made again here, with no rounding along the way."""
        step = self.steps[-1]
        made = {slip for name in self.entries for slip in self.marked[name].slips}
        again = [slip for slip in step.slips if slip in made]
        return [slip for slip in again if entry.matches(worked(self.steps, slip)[step.name])]

    def _giving(self, entry: Entry, slips: list[Slip]) -> list[Slip]:
        """A slip may have been made on the student's own earlier entries, or on the right ones."""
        step = self.steps[-1]
        givens = [self.earlier, {own: self.truth[own] for own in self.earlier}]

        def results(slip: Slip) -> Iterator[Number]:
            for given in givens:
                yield worked(self.steps, slip, given)[step.name]  # made in the empty steps too
                if slip in step.slips:
                    yield result_of(step.slips[slip], self._operands(given))

        return [slip for slip in slips if any(map(entry.matches, results(slip)))]
