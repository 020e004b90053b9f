"""Mark a student's entries, and find the slip behind a different number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from explorer.errors import InputError
from explorer.models.core.answer import Number
from explorer.models.core.slips import Slip
from explorer.models.core.steps import Step, Values, leading_to, result_of, slips_in, worked
from explorer.models.practice.entry import Entry, is_finite, rounded, to_places
from explorer.models.practice.exercise import Exercise

Verdict = Literal["right", "carried", "wrong", "unreadable"]


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    slips: tuple[Slip, ...] = ()  # each of which gives a wrong entry


def marks(exercise: Exercise, typed: Mapping[str, str]) -> dict[str, Mark]:
    """Mark each step that was filled in. An error counts once, however far it is carried."""
    truth = exercise.values()
    marked: dict[str, Mark] = {}
    entered: dict[str, Number] = {}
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
        marked[step.name] = _Working(steps, truth, earlier, marked).mark(entry)
        entered[step.name] = entry.value
    return marked


@dataclass(frozen=True)
class _Working:
    """One step, which is the last of `steps`, and what the student made of those before it."""

    steps: Sequence[Step]
    truth: Values
    earlier: Values
    marked: Mapping[str, Mark]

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
        slips = self._giving(entry, list(step.slips))
        if not slips:  # then it may have been made in a step that was left empty
            slips = self._giving(entry, slips_in(self.steps))
            if any(slip in self.marked[name].slips for name in errors for slip in slips):
                return Mark("carried")
        if not slips and any(map(entry.matches, self._from_rounded())):
            return Mark("carried" if errors else "right")
        if any(entry.rounds(value) or entry.cuts(value) for value in right + carried):
            slips = ["digits", *slips]
        return Mark("wrong", tuple(slips))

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

    def _giving(self, entry: Entry, slips: list[Slip]) -> list[Slip]:
        """A slip may have been made on the student's own earlier entries, or on the right ones."""
        name = self.steps[-1].name
        givens = [self.earlier, {own: self.truth[own] for own in self.earlier}]

        def gives(slip: Slip, given: Values) -> bool:
            return entry.matches(worked(self.steps, slip, given)[name])

        return [slip for slip in slips if any(gives(slip, given) for given in givens)]
