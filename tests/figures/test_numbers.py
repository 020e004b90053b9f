import math
from fractions import Fraction as F

import pytest

from explorer.figures import numbers
from explorer.models.algebra.ratio import Ratio


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (numbers.fraction(Ratio(5, 10)), "5/10"),
        (numbers.fraction_with_sums(Ratio(2, 5, F(1), 3)), "(2+1)/(5+3)"),
        (numbers.fraction(Ratio(2, 5, F(1, 2), 3)), "2.5/6.5"),
        (numbers.percent(F(6, 7)), "85.7%"),
        (numbers.percent(F(1, 16)), "6.3%"),
        (numbers.percent(0.99999), ">99.9%"),
        (numbers.percent(1e-9), "<0.1%"),
        (numbers.from_log(-1000 * math.log(10) + math.log(2.5)), "2.5×10⁻¹⁰⁰⁰"),
        (numbers.from_log(math.log(9.99999e-7)), "1×10⁻⁶"),
        (numbers.from_log(-math.inf), "0"),
        (numbers.decimal(-123456.7), "−123457"),
        (numbers.mean_text(1000000.125, 0.5), "1000000.12"),
        (numbers.decimal(F(51, 160)), "0.3188"),
        (numbers.decimal(F(-83, 800)), "−0.1038"),
        (numbers.decimal(F(1, 8), 2), "0.13"),
        (numbers.decimal(F(12345, 10**9)), "1.235×10⁻⁵"),
        (numbers.decimal(F(318749, 10**6)), "0.3187"),
    ],
)
def test_formats(shown, expected):
    assert shown == expected


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("9.6021095e-8", ("≈", "9.602×10⁻⁸")),
        ("6.2e-5", ("=", "6.2×10⁻⁵")),
        ("0.00059224259", ("=", "0.00059224259")),
        ("1/3", ("≈", "0.333333")),
    ],
)
def test_an_intermediate_result_with_a_power_of_ten_has_four_digits(value, written):
    assert numbers.intermediate(F(value), as_fraction=False) == written


def test_two_shares_get_just_enough_digits_to_differ():
    assert numbers.told_apart(0.25, 0.5) == ("25.0%", "50.0%")
    assert numbers.told_apart(9.6021095e-8, 1.234567e-7) == ("9.602×10⁻⁸", "1.235×10⁻⁷")
    assert numbers.told_apart(0.50001, 0.50002) == ("0.50001", "0.50002")


@pytest.mark.parametrize(("name", "label"), [("x1", "x1"), ("x2", "x¹ x2"), ("Age", "x¹ Age")])
def test_a_feature_named_after_its_symbol_is_not_labelled_twice(name, label):
    assert numbers.feature_label("x¹", name) == label
