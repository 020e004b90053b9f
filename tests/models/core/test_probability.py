from fractions import Fraction as F

import numpy as np
import pytest

from explorer.models.core.probability import Distribution, exact


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (0.1, F(1, 10)),
        (np.float32(0.1), F(1, 10)),
        (1 / 3, F(1, 3)),
        (1 - 0.98, F(1, 50)),
        (1e-20, F(1, 10**20)),
        (" 49 / 50 ", F(49, 50)),
        ("2.5/5.5", F(5, 11)),
        ("98 %", F(49, 50)),
        ("5‰", F(1, 200)),
        (".5", F(1, 2)),
        ("0,125", F(1, 8)),
        ("1/10,000", F(1, 10_000)),
        ("０．９８", F(49, 50)),
        ("0。5", F(1, 2)),
        ("½", F(1, 2)),
        ("−2", F(-2)),
        ("2×10⁻³", F(1, 500)),
        ("2*10^-3", F(1, 500)),
        ("0.333", F(333, 1000)),
    ],
)
def test_a_number_is_read_as_it_is_printed(typed, meant):
    assert exact(typed) == meant


@pytest.mark.parametrize("typed", ["", "half", "1/0", "1e999999999", "1e999", np.nan, np.inf, None])
def test_what_is_no_number_is_not_guessed(typed):
    assert exact(typed) is None


@pytest.mark.parametrize(
    ("cells", "last"),
    [(["0.98", ""], "0.02"), (["98%", ""], "2%"), (["1/4", "0.25", ""], "1/2"), (["1", ""], "0")],
)
def test_the_empty_cell_is_filled_in_the_style_of_the_others(cells, last):
    assert Distribution.read(cells).ratios[-1].written == last


def test_a_sum_is_judged_only_when_it_can_be():
    assert Distribution.read(["0.2", "", ""]).imbalance is None
    assert Distribution.read(["0.2", "0.8"]).imbalance is None
    assert "1/12 too little" in Distribution.read(["1/4", "2/3"]).imbalance
    assert "110%, which is 10% too much" in Distribution.read(["60%", "50%", "", ""]).imbalance


@pytest.mark.parametrize("fraction", [F(2, 3), F(-22, 7), F(1, 999_983), F(832_039, 999_983)])
def test_a_float_is_read_as_the_simple_fraction_that_it_came_from(fraction):
    assert exact(float(fraction)) == exact(repr(float(fraction))) == fraction


def test_a_float_that_is_near_no_simple_fraction_keeps_its_digits():
    assert exact(0.6180339887498949) == F("0.6180339887498949")
    assert exact(float("inf")) is exact(float("nan")) is None
