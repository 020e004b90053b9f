"""Mark a student's entries, and find the common mistake behind a wrong number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import (
    Values,
    WorkedStep,
    leading_to,
    mistakes_in,
    result_of,
    worked,
)
from explorer.teaching.entry import Entry, is_finite, rounded, to_places
from explorer.teaching.exercise import Exercise

Verdict = Literal["right", "carried", "wrong", "unreadable"]
# Products and shares of 0s, 1s and equal numbers come to these with no calculation.
TRIVIAL = (0, 1, Fraction(1, 2))
MOST_EQUAL_ERRORS = 2  # errors that may be the same number by chance


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    mistakes: tuple[Mistake, ...] = ()  # the common mistakes, each of which gives this entry
    # Sentences that name the misread factor, for some of those mistakes.
    wordings: Mapping[Mistake, Message] = field(default_factory=dict, compare=False)
    follows_guesses: bool = False  # wrong only because the entries before it are guesses


def marks(exercise: Exercise, typed: Mapping[str, str]) -> dict[str, Mark]:
    """Mark each step that was filled in. An error counts once, however far it is carried."""
    truth = exercise.values()
    marked: dict[str, Mark] = {}
    entered: dict[str, Entry] = {}
    for step in exercise.steps:
        if not typed.get(step.name, "").strip():
            continue
        try:
            entry = _read(step, typed[step.name])
        except InputError:
            marked[step.name] = Mark("unreadable")
            continue
        if entry.matches(truth[step.name]):  # as most are, so do no more for it
            marked[step.name], entered[step.name] = Mark("right"), entry
            continue
        steps = leading_to(exercise.steps, step.name)
        earlier = {needed.name: entered[needed.name] for needed in steps if needed.name in entered}
        mark = _Working(steps, truth, earlier, marked).mark(entry)
        may_be_guess = mark.verdict == "carried" and not _follows_one_wrong_choice(steps, marked)
        if may_be_guess and _follows_guesses(entry, earlier, entered, marked):
            mark = Mark("wrong", follows_guesses=True)
        marked[step.name] = mark
        entered[step.name] = entry
    return marked


def _read(step: WorkedStep, text: str) -> Entry:
    """Read an answer. That to a choice is the position of what was chosen."""
    if not step.choices:
        return Entry.read(text)
    if text not in map(str, range(len(step.choices))):
        raise InputError(Message("Choose one"))
    return Entry(Fraction(text))


def _follows_one_wrong_choice(steps: Sequence[WorkedStep], marked: Mapping[str, Mark]) -> bool:
    """Return whether the steps are all choices, of which just one is wrong.

    Choices are stored as 0s and 1s, so among them only several errors suggest guessing.
    """
    verdicts = [marked[step.name].verdict for step in steps if step.name in marked]
    errors = sum(verdict in ("wrong", "carried") for verdict in verdicts)
    return errors == 1 and all(step.choices for step in steps)


def _follows_guesses(
    entry: Entry,
    earlier: Mapping[str, Entry],
    entered: Mapping[str, Entry],
    marked: Mapping[str, Mark],
) -> bool:
    """Return whether an entry follows only from guesses, such as all 0s, and so earns no mark.

    `earlier` has the entries that it depends on, and `entered` all that come before it.
    """

    def sources(entries: Mapping[str, Entry]) -> set[Fraction]:
        return {other.value for name, other in entries.items() if not _is_derived(marked[name])}

    guesses = sum(not (_is_derived(marked[n]) or _is_explained(marked[n])) for n in earlier)
    if not guesses or not _is_degenerate(sources(earlier)):
        return False
    if entry.value not in (*TRIVIAL, *(other.value for other in earlier.values())):
        return guesses > MOST_EQUAL_ERRORS
    return guesses > 1 or _is_degenerate(sources(entered))


def _is_degenerate(values: set[Fraction]) -> bool:
    """Return whether the values are all equal, or all 0 or 1."""
    return len(values) == 1 or values <= {0, 1}


def _is_derived(mark: Mark) -> bool:
    return mark.verdict == "carried" or mark.follows_guesses


def _is_explained(mark: Mark) -> bool:
    """Return whether an entry is right or a common mistake.

    Too few digits does not count, since any small number rounds to 0.
    """
    return mark.verdict == "right" or any(mistake != "digits" for mistake in mark.mistakes)


@dataclass(frozen=True)
class _Working:
    """The marking of one step, the last of `steps`, given the student's earlier entries."""

    steps: Sequence[WorkedStep]
    truth: Values
    entries: Mapping[str, Entry]
    marked: Mapping[str, Mark]

    @cached_property
    def earlier(self) -> Values:
        return {name: entry.value for name, entry in self.entries.items()}

    def mark(self, entry: Entry) -> Mark:
        """Judge an entry: right, carried from an earlier error, or wrong by some mistakes."""
        errors = {n: v for n, v in self.earlier.items() if self.marked[n].verdict != "right"}
        # An entry that follows from right entries is right, even if those were rounded.
        sound = {name: value for name, value in self.earlier.items() if name not in errors}
        right = [*self._results(self.truth), *self._results(sound)]
        carried = [*self._results(self.earlier), *self._results(errors)] if errors else []
        step = self.steps[-1]
        is_near = step.margin and -step.margin <= entry.value - right[0] <= step.margin
        if is_near or any(map(entry.matches, right)):
            return Mark("right")
        if any(map(entry.matches, carried)):
            return Mark("carried")
        if step.choices:  # so few that almost any earlier mistake would give this one
            return Mark("wrong", tuple(self._mistakes_giving(entry, list(step.mistakes))))
        mistakes = self._mistakes_giving(entry, list(step.mistakes)) or self._repeated_mistakes(
            entry
        )
        if not mistakes:  # then it may have been made in a step that was left empty
            mistakes = self._mistakes_giving(entry, mistakes_in(self.steps))
            if any(
                mistake in self.marked[name].mistakes for name in errors for mistake in mistakes
            ):
                return Mark("carried")
        if errors and self._follows_unrounded(entry):
            return Mark("carried")
        if not mistakes and any(map(entry.matches, self._from_rounded())):
            return Mark("carried" if errors else "right")
        if any(entry.rounds(value) or entry.truncates(value) for value in right + carried):
            mistakes = ["digits", *mistakes]
        return Mark("wrong", tuple(mistakes), self._wordings(entry, mistakes))

    def _wordings(self, entry: Entry, mistakes: list[Mistake]) -> dict[Mistake, Message]:
        """Find the more exact wording of each mistake that gives the entry if made in one step."""
        operands, found = self._operands(self.earlier), {}
        for step in self.steps:
            for mistake in mistakes:
                if (
                    mistake in step.wordings
                    and mistake in step.mistakes
                    and step.name not in self.entries
                ):
                    made = {**self.earlier, step.name: result_of(step.mistakes[mistake], operands)}
                    if entry.matches(worked(self.steps, None, made)[self.steps[-1].name]):
                        found[mistake] = step.wordings[mistake]
        return found

    def _operands(self, given: Values) -> Values:
        """Return the value of every earlier step: as given, or else as worked from those."""
        return worked(self.steps[:-1], None, given)

    def _results(self, given: Values) -> list[Number]:
        """Return this step's result by its rule, and by its shortcut if it has one."""
        step, operands = self.steps[-1], self._operands(given)
        return [result_of(rule, operands) for rule in (step.rule, step.shortcut) if rule]

    def _from_rounded(self) -> Iterator[Number]:
        """Yield the results from rounded operands: one who enters 1/6 may go on with 0.167."""
        step, known = self.steps[-1], self._operands(self.earlier)
        operands = {name: known[name] for name in step.uses}
        if not all(map(is_finite, operands.values())):
            return
        for digits in (2, 3, 4):
            yield result_of(step.rule, {n: rounded(v, digits) for n, v in operands.items()})
            if all(abs(Fraction(value)) * 10**digits >= 10 for value in operands.values()):
                yield result_of(step.rule, {n: to_places(v, digits) for n, v in operands.items()})

    def _follows_unrounded(self, entry: Entry) -> bool:
        """Return whether the entry follows from numbers that round to the earlier entries.

        A student who enters 0.17 may go on with all the digits on the calculator.
        """
        step, earlier = self.steps[-1], self.earlier

        def result(moved: Values) -> Number:
            return result_of(step.rule, self._operands({**earlier, **moved}))

        middle, rising, falling = result({}), {}, {}
        for name, operand in self.entries.items():
            up, down = (
                operand.value + operand.rounding_error,
                operand.value - operand.rounding_error,
            )
            is_rising = result({name: up}) >= middle
            rising[name], falling[name] = (up, down) if is_rising else (down, up)
        least, most = result(falling), result(rising)
        is_between = least <= entry.value <= most
        return is_between or entry.matches(least) or entry.matches(most)

    def _repeated_mistakes(self, entry: Entry) -> list[Mistake]:
        """Find the earlier mistakes that give the entry if made again here, with no rounding."""
        step = self.steps[-1]
        made = {mistake for name in self.entries for mistake in self.marked[name].mistakes}
        again = [mistake for mistake in step.mistakes if mistake in made]
        return [
            mistake for mistake in again if entry.matches(worked(self.steps, mistake)[step.name])
        ]

    def _mistakes_giving(self, entry: Entry, mistakes: list[Mistake]) -> list[Mistake]:
        """Keep the mistakes that give the entry, from the student's values or the right ones."""
        step = self.steps[-1]
        right = {name: self.truth[name] for name in self.earlier}
        givens = [self.earlier] if self.earlier == right else [self.earlier, right]
        skips_steps = len(self.earlier) < len(self.steps) - 1

        def results(mistake: Mistake) -> Iterator[Number]:
            for given in givens:
                if skips_steps:  # in which it may have been made too
                    yield worked(self.steps, mistake, given)[step.name]
                if mistake in step.mistakes:
                    yield result_of(step.mistakes[mistake], self._operands(given))

        return [mistake for mistake in mistakes if any(map(entry.matches, results(mistake)))]
