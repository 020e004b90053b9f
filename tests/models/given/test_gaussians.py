from dataclasses import replace
from fractions import Fraction

import pytest
from scipy.stats import multivariate_normal

from explorer.locales import _
from explorer.models.given.gaussians import MOST_CLASSES, TypedClass, TypedGaussians
from explorer.models.plane.samples import gaussian_samples

PARABOLA = gaussian_samples()["parabola"].typed
TILTED = TypedGaussians(
    (
        TypedClass("a", "30%", ("1", "-1/2"), ("5/4", "3/4", "2")),
        TypedClass("b", "", ("0", "2"), ("1", "-0.5", "1")),
    )
)


def test_the_parabola_is_duda_and_harts():
    g = PARABOLA.model().discriminant("1", against="2")
    terms = g.constant, g.linear["x1"], g.quadratic["x1", "x1"]
    assert [-t / g.linear["x2"] for t in terms] == pytest.approx([3.514, -1.125, 0.1875], abs=5e-4)


def test_the_dividend_has_the_books_posterior():
    answer = gaussian_samples()["dividend"].typed.model().explain({"x": 4})
    assert answer.posterior["yes"] == pytest.approx(0.752, abs=5e-4)


@pytest.mark.parametrize(
    ("shared", "second"), [(False, [[1, -0.5], [-0.5, 1]]), (True, [[1.25, 0.75], [0.75, 2]])]
)
def test_the_products_are_scipys(shared, second):
    joint = replace(TILTED, shared=shared).model().explain({"x1": 0.3, "x2": 1}).joint
    a = 0.3 * multivariate_normal([1, -0.5], [[1.25, 0.75], [0.75, 2]]).pdf([0.3, 1])
    assert joint == pytest.approx(
        {"a": a, "b": 0.7 * multivariate_normal([0, 2], second).pdf([0.3, 1])}
    )


@pytest.mark.parametrize(
    ("place", "text", "words"),
    [
        ((0, "covariance", 1), "2", "not positive definite"),
        ((1, "covariance", 1), "1", "not positive definite"),  # singular
        ((1, "covariance", 2), "-1", "must be above 0"),
        ((0, "prior", 0), "1.2", "between 0 and 1"),
        ((1, "mean", 1), "two", "is not a number"),
        ((1, "mean", 0), "", "Fill in the empty cell"),
        ((1, "mean", 0), "1e40", "too large compared with its variance"),
        ((1, "name", 0), "a", "a name of its own"),
        ((0, "name", 0), "", "a name of its own"),
    ],
)
def test_a_fault_is_named_at_its_cell_alone(place, text, words):
    typed = TILTED.with_text(place, text)
    assert list(typed.faults) == [place]
    assert words in _(typed.faults[place])
    assert typed.model() is None


def test_priors_that_miss_1_say_by_how_much():
    assert "0.1 too little" in _(TILTED.with_text((1, "prior", 0), "0.6").faults[1, "prior", 0])


def test_no_priors_at_all_are_equal_ones():
    prior = TILTED.with_text((0, "prior", 0), "").model().explain({}).posterior
    assert prior == {"a": Fraction(1, 2), "b": Fraction(1, 2)}


def test_cells_out_of_use_have_no_faults_and_keep_their_text():
    broken = TILTED.with_text((1, "covariance", 2), "oops")
    assert not replace(broken, shared=True).faults
    assert not replace(broken, dimensions=1).faults
    assert broken.faults


def test_equal_priors_stay_equal_as_classes_come_and_go():
    three = PARABOLA.with_another_class()
    assert set(three.model().explain({}).posterior.values()) == {Fraction(1, 3)}
    assert three.without_class(2) == PARABOLA == PARABOLA.without_class(0)
    assert [own.prior for own in TILTED.with_another_class().classes] == ["30%", "", ""]
    for _more in range(2 * MOST_CLASSES):
        three = three.with_another_class()
    assert len(three.model().classes) == MOST_CLASSES


def test_the_shared_covariance_outlives_the_class_that_showed_it():
    rest = replace(PARABOLA.with_another_class(), shared=True).without_class(0)
    assert rest.model().factors[0].covariances.tolist() == [[[0.5, 0], [0, 2]]] * 2


def test_priors_that_are_still_to_be_typed_are_marked():
    faults = TILTED.with_another_class().faults
    assert list(faults) == [(1, "prior", 0), (2, "prior", 0)]
    assert "every probability but one" in _(faults[1, "prior", 0])
