"""A typed number with its precision, so that it is judged by the digits that were given."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.core.arithmetic import DECIMAL, evaluate, standard_form

_DECIMAL = re.compile(rf"(?P<number>[-+]?{DECIMAL})(?P<percent>%?)")
LARGEST = 10**15
NOISE = 10**9  # one part in so many is allowed for floating point


@dataclass(frozen=True)
class Entry:
    value: Fraction
    unit: Fraction = Fraction(0)  # the place value of its last digit. 0 for an exact fraction
    digits: int = 0  # how many are significant

    @staticmethod
    def read(text: str) -> "Entry":
        """Read a decimal or a percentage with its digits. A fraction or a sum is exact."""
        text = standard_form(re.sub(r"\s", "", text).rstrip("。").lstrip("=＝≈"))
        value = evaluate(text)
        if value is None or abs(value) >= LARGEST:
            raise _unreadable()
        parts = _DECIMAL.fullmatch(text)
        if not parts:
            return Entry(value)
        _, digits, exponent = Decimal(parts["number"]).as_tuple()
        scale = Fraction(1, 100 if parts["percent"] else 1)
        unit = Fraction(10) ** int(exponent) * scale
        if not value:  # which has no significant digit, whatever its exponent
            return Entry(value, min(unit, Fraction(1)))
        return Entry(value, unit, len(digits))

    @cached_property
    def rounding_error(self) -> Fraction:
        """The most by which the unrounded number may differ. 0.3 is read as 0.30."""
        if not self.digits:
            return Fraction(0)
        return self.unit / 2 if self.digits > 1 else self.unit / 20

    def is_exactly(self, value: Number) -> bool:
        return self._is_within(value, Fraction(0))

    def matches(self, value: Number) -> bool:
        """Return whether it equals the value, exactly or to two digits or more. 0.3 is 0.30."""
        if self.digits > 1:
            return self._is_within(value, self.rounding_error)
        is_padded = self.digits == 1 and is_finite(value)
        return self._is_within(rounded(value, 2) if is_padded else value, Fraction(0))

    def rounds(self, value: Number) -> bool:
        """Return whether the value rounds to it, however few its digits. But 1 is not 0.6."""
        is_whole = self.unit == 1 and self.value in (0, 1) and -1 < value < 1
        return self._is_within(value, Fraction(1, 20) if is_whole else self.unit / 2)

    def truncates(self, value: Number) -> bool:
        """Return whether it is the value with its last digits cut off, as 0.66 is of 2/3."""
        is_near = self.digits > 1 and self._is_within(value, self.unit)
        return is_near and abs(self.value) < abs(Fraction(value))

    def _is_within(self, value: Number, tolerance: Fraction) -> bool:
        if not is_finite(value):
            return False
        # In whole numbers, since marking a class makes this comparison thousands of times.
        (a, b), (c, d), (e, f) = (x.as_integer_ratio() for x in (self.value, value, tolerance))
        return abs(a * d - c * b) * f * NOISE <= (e * d * NOISE + abs(c) * f) * b


def rounded(value: Number, digits: int) -> Fraction:
    """Round to a number of significant digits."""
    exact = Fraction(value)
    if not exact:
        return exact
    size = math.log10(abs(exact.numerator)) - math.log10(exact.denominator)
    return to_places(exact, digits - 1 - math.floor(size))


def to_places(value: Number, places: int) -> Fraction:
    """Round to a number of decimal places. Halves go up, as they do by hand."""
    scale = Fraction(10) ** places
    return math.floor(Fraction(value) * scale + Fraction(1, 2)) / scale


def is_finite(value: Number) -> bool:
    """Return whether a value is finite. A fraction is, even if too large for a float."""
    return isinstance(value, Fraction) or math.isfinite(value)


def _unreadable() -> InputError:
    return InputError(Message("Write a fraction, a decimal or a percentage: 2/5, 0.4 or 40%."))
