"""A free question: a teacher's own words, with a number or a choice for its answer."""

from dataclasses import dataclass, replace
from fractions import Fraction
from zlib import crc32

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.steps import WorkedStep, always
from explorer.teaching.entry import Entry
from explorer.teaching.exercise import Exercise

LONGEST_TEXT = 1000
LONGEST_HINT = 300
MOST_CHOICES = 10


@dataclass(frozen=True)
class FreeQuestion:
    text: str = ""
    has_choices: bool = False
    number: str = ""  # the right one, as typed
    choice_lines: str = ""  # a choice on each
    right_choice: str = ""  # its text, so that it stays right when the lines are reordered
    hint: str = ""

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(str.strip, self.choice_lines.splitlines()))))

    def exercise(self) -> Exercise:
        """Make the exercise, or raise InputError with what is still to be written."""
        if not self.text.strip():
            raise InputError(Message("Write the question."))
        # Two questions may have the same answer, so its key has a checksum of the words.
        choices = self.choices if self.has_choices else ()
        words = "\n".join([" ".join(self.text.split()), *choices])
        name = f"answer {crc32(words.encode(errors='replace'))}"
        hint = self.hint.strip()
        step = self._choice_step(name, hint) if self.has_choices else self._number_step(name, hint)
        return Exercise(None, [replace(step, has_formulas=True)], text=self.text)

    def _choice_step(self, name: str, hint: str) -> WorkedStep:
        if not 2 <= len(self.choices) <= MOST_CHOICES:
            raise InputError(
                Message("Write from 2 to {most} choices, one on each line.", most=MOST_CHOICES)
            )
        if self.right_choice not in self.choices:
            raise InputError(Message("Say which choice is right."))
        right = always(Fraction(self.choices.index(self.right_choice)))
        return WorkedStep(name, hint, right, title=Message("Answer"), choices=self.choices)

    def _number_step(self, name: str, hint: str) -> WorkedStep:
        if not self.number.strip():
            raise InputError(Message("Type the right answer."))
        right = Entry.read(self.number)
        # A decimal may itself be rounded, and then a more exact answer is right too.
        margin = right.rounding_error if right.value % 1 else Fraction(0)
        ratio = Ratio.given(right.value, self.number.strip())
        return WorkedStep(
            name, hint, always(right.value), ratio=ratio, title=Message("Answer"), margin=margin
        )
