"""Each preset's sentence, against theory where there is a closed form."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import ncx2, norm

from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.classifiers import BayesOptimal, disagreement
from explorer.models.plane.learning import learning_curves
from explorer.models.plane.plane import Plane
from explorer.models.plane.presets import PRESETS
from explorer.models.plane.regions import Grid

ENDLESS = 100_000


def classifiers(key, **changes):
    plane = Plane.generated(replace(PRESETS[key].scene, **changes))
    return {key: plane.fit(key) for key in FAMILY} | {"truth": BayesOptimal("truth", plane)}


def errors(key, **changes):
    return {
        name: classifier.fresh_error for name, classifier in classifiers(key, **changes).items()
    }


def about(value):
    return pytest.approx(value, abs=0.01)  # three standard errors of 20,000 fresh points, or more


def test_correlated():
    naive, best = norm.cdf(-1), norm.cdf(-1 / math.sqrt(1 - 0.8**2))
    assert f"errs {naive:.1%} of the time and GDA {best:.1%}" in PRESETS["correlated"].notice
    for found in errors("correlated", size=ENDLESS), errors("correlated"):
        assert (found["nb"], found["gda"], found["truth"]) == about((naive, best, best))


@pytest.mark.parametrize(
    ("key", "distance"), [("independent", math.hypot(2, 1.4)), ("harmless", math.sqrt(8 / 1.8))]
)
def test_the_models_agree(key, distance):
    shown, endless = classifiers(key), classifiers(key, size=ENDLESS)
    assert disagreement(shown["nb"], shown["gda"]) < 0.02
    assert disagreement(endless["nb"], endless["gda"]) < 0.003
    assert endless["nb"].fresh_error == about(norm.cdf(-distance / 2))


def test_three_classes():
    found = classifiers("three")
    lines = np.array([found["gda"].line(*pair) for pair in [(0, 1), (0, 2), (1, 2)]])
    meeting = np.linalg.solve(lines[:2, :2], -lines[:2, 2])
    assert lines[2] @ [*meeting, 1] == pytest.approx(0, abs=1e-9)
    assert abs(meeting).max() < 3.75  # within the picture
    for seed in range(5):
        error = errors("three", seed=seed)
        assert error["nb"] > 1.5 * error["gda"]


def test_unequal_spreads():
    # The best boundary is a circle, and squared distances from its centre are non-central χ².
    (m0, s0), (m1, s1) = (-0.3, 0.5), (0.3, 1.6)
    curvature = 1 / s0**2 - 1 / s1**2
    centre = (m0 / s0**2 - m1 / s1**2) / curvature
    radius2 = centre**2 + (4 * math.log(s1 / s0) - (m0 / s0) ** 2 + (m1 / s1) ** 2) / curvature
    inside = [ncx2.cdf(radius2 / s**2, 2, ((m - centre) / s) ** 2) for m, s in [(m0, s0), (m1, s1)]]
    found = classifiers("spreads")
    assert found["nb"].fresh_error == about((1 - inside[0] + inside[1]) / 2)
    assert found["gda"].fresh_error > 2 * found["nb"].fresh_error
    [ring] = Grid(found["nb"].plane.window).boundary(found["nb"])
    assert ring[0] == pytest.approx(ring[-1])


def test_only_qda_sees_opposite_correlations():
    found = errors("crossed")
    assert found["qda"] == about(math.acos(0.9) / math.pi)  # Sheppard's quadrant formula
    assert (found["nb"], found["gda"]) == pytest.approx((0.5, 0.5), abs=0.03)


def test_unequal_priors():
    assert f"x₁ = {math.log(9) / 2:.1f}" in PRESETS["priors"].notice
    found = classifiers("priors", size=ENDLESS)
    a, b, c = found["gda"].line(0, 1)
    assert (-c / a, b / a) == pytest.approx((math.log(9) / 2, 0), abs=0.02)
    [line] = Grid(found["truth"].plane.window).boundary(found["truth"])
    assert line[:, 0] == pytest.approx(math.log(9) / 2)


def test_few_points_flatter_qda_most():
    samples = [classifiers("few", seed=seed) for seed in range(60)]
    training, fresh = (
        {key: np.mean([getattr(s[key], error) for s in samples]) for key in PRESETS["few"].models}
        for error in ("training_error", "fresh_error")
    )
    assert all(training[key] < fresh[key] for key in fresh)
    assert min(training, key=training.get) == max(fresh, key=fresh.get) == "qda"


@pytest.mark.parametrize("size", [300, ENDLESS])
def test_no_gaussian_fits_a_banana(size):
    found = errors("bananas", size=size)
    assert found.pop("truth") == about(norm.cdf(-2))  # unbent, the means are 4 deviations apart
    assert min(found.values()) > 5 * norm.cdf(-2)


@pytest.mark.slow
def test_naive_wins_on_little_data_and_loses_on_much():
    progress = []
    plane = Plane.generated(PRESETS["correlated"].scene)
    curves = learning_curves(plane, ["nb", "gda"], 40, progress.append)
    assert (curves.leaders(2), curves.leaders(-1)) == (("nb",), ("gda",))
    assert curves.mean("logistic")[-1] == pytest.approx(0.048, abs=0.025)  # noise costs a little
    assert progress[-1] == 1
