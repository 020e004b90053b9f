"""One parser reads a cell and an answer. Every expected value is worked by hand."""

from fractions import Fraction as F

import pytest

from explorer import InputError
from explorer.models.core.probability import exact, probability
from explorer.teaching.entry import Entry

SUMS = {
    "(16*15)/(20*19)": F(12, 19),
    "1-0.2": F(4, 5),
    "1 − 0,2": F(4, 5),
    "1-1/4-1/4": F(1, 2),
    "1/2/4": F(1, 8),
    "1/2·1/3": F(1, 6),
    "0·25": F(1, 4),
    "0.5×0.4 + 0.1": F(3, 10),
    "（1－0.9）²": F(1, 100),
    "0.5^2*10^2": F(25),
    "2**-2": F(1, 4),
    "-2^2": F(-4),
    "2×10⁻³": F(1, 500),
    "2×10-3": F(1, 500),
    "2*100": F(200),
    "1%/2%": F(1, 2),
    "1/2%": F(1, 200),
    "1½": F(3, 2),
    "1/½": F(2),
    "1-1/1,000": F(999, 1000),
}


@pytest.mark.parametrize(("text", "value"), SUMS.items())
def test_a_sum_is_worked_exactly_in_a_cell_and_in_an_answer(text, value):
    assert exact(text) == Entry.read(text).value == value


@pytest.mark.parametrize(
    "text",
    [
        *["", "1-", "(1", "1)", "()", "1/(1-1)", "0^-1", "2^0.5", "2(3)", "abs(1)", "1;2", "*2"],
        *["9^9^9", "9^999*9^999*9^999", "(" * 100 + "1" + ")" * 100, "1+" * 200 + "1"],
    ],
)
def test_what_is_no_sum_or_too_large_is_refused(text):
    assert exact(text) is None
    with pytest.raises(InputError):
        Entry.read(text)


def test_two_numbers_with_only_a_space_between_are_not_one():
    assert exact("1 1/2") is None


def test_a_sum_is_shown_by_its_value_so_that_it_can_stand_in_a_product():
    assert [probability(text).written for text in ("1-0.2", "1-1/4", "80%")] == [
        "0.8",
        "3/4",
        "80%",
    ]


def test_a_number_too_small_for_a_float_is_not_taken_for_zero():
    assert probability("1e-300").value == F(1, 10**300)
    with pytest.raises(InputError, match="too near 0"):
        probability("1e-999")
