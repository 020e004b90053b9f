"""One rule decides everywhere, and a tie is a miss."""

from fractions import Fraction as F

import numpy as np
import pytest

from explorer import NaiveBayes
from explorer.models.core.decision import NO_ANSWER, TIE, decide, misses, winners
from explorer.models.plane.classifiers import disagreement
from explorer.models.plane.plane import Plane
from explorer.models.plane.regions import Grid
from explorer.models.priors.dirichlet import posterior_draws
from explorer.tables import samples


def test_a_winner_a_tie_and_no_answer():
    with np.errstate(divide="ignore"):
        logs = np.log([[0.1, 0.1 + 0.2, 0, 0.2], [0.2, 0.3, 0, 0.2], [0.3, 0.1, 0, 0.2]])
    assert decide(logs).tolist() == [2, TIE, NO_ANSWER, TIE]
    assert misses(logs, np.array([2, 0, 0, 1])).tolist() == [False, True, True, True]


def test_fractions_are_compared_exactly():
    scores = np.array([[F(1, 3), F(1, 3), F(0)], [F(1, 3) + F(1, 10**30), F(1, 3), F(0)]], object)
    assert winners(scores).tolist() == [[False, True, False], [True, True, False]]


@pytest.mark.parametrize("key", ["nb", "gda"])
def test_on_xor_as_numbers_the_plane_misses_every_row_and_has_no_boundary(key):
    plane = Plane.of(samples.load("xor").with_roles(["x1", "x2"], "number"), ("x1", "x2"))
    model = plane.fit(key)
    assert (model.training_error, disagreement(model, plane.fit("diagonal"))) == (1, 0)
    assert Grid(plane.window).boundary(model) == []


def test_draws_that_tie_are_won_by_no_class(lesson):
    assert posterior_draws(NaiveBayes.fit(lesson, alpha=1).explain({}), "0", seed=0).wins == 0
