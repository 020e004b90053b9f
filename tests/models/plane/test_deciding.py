"""Crossings, errors and regions, with losses and without, against SciPy and arithmetic by hand."""

from math import log, sqrt

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import norm

from explorer.models.core.losses import Losses
from explorer.models.given.gaussians import TypedClass, TypedGaussians
from explorer.models.plane.classifiers import BayesOptimal
from explorer.models.plane.line import Line
from explorer.models.plane.plane import Plane
from explorer.models.plane.regions import Grid
from explorer.models.plane.scene import Cloud, Scene
from tests.claims.pages import table

ZERO_ONE = {"0": (0, 1), "1": (1, 0)}


def losses(**others):
    return costing(ZERO_ONE | others)


def costing(rows):
    return Losses(tuple(rows), tuple(rows.values()))


def line(classes, loss=None):
    """Each class is a prior, a mean and a variance."""
    typed = tuple(
        TypedClass(str(k), str(prior), (str(mean), "0"), (str(variance), "0", "1"))
        for k, (prior, mean, variance) in enumerate(classes)
    )
    return Line(Plane.given(TypedGaussians(typed, dimensions=1)).as_given(loss))


def least_risk(classes, costs):
    def risk(x):
        return min(np.dot(costs, [p * norm.pdf(x, m, sqrt(v)) for p, m, v in classes]))

    return quad(risk, -25, 25, points=[mean for _, mean, _ in classes], limit=200, epsabs=1e-7)[0]


EQUAL = [(0.5, -1, 1), (0.5, 1, 1)]
THREE = [(0.2, -2, 0.5), (0.5, 0, 4), (0.3, 1, 0.1)]


@pytest.mark.parametrize(
    ("classes", "crossings", "error"),
    [
        (EQUAL, [0], norm.cdf(-1)),
        ([(0.5, -10, 1), (0.5, 10, 1)], [0], norm.cdf(-10)),
        ([(0.5, 1e6 - 1, 1), (0.5, 1e6 + 1, 1)], [1e6], norm.cdf(-1)),
        ([(0.5, -1e-6, 1e-12), (0.5, 1e-6, 1e-12)], [0], norm.cdf(-1)),
        ([(0.5, 0, 1), (0.5, 0, 1)], [], 0.5),
        ([(0.9, 0, 4), (0.1, 0, 1)], [], 0.1),
        ([(1, 0, 1), (0, 3, 1)], [], 0),
    ],
)
def test_crossings_and_errors_by_hand(classes, crossings, error):
    assert line(classes).crossings == crossings
    assert line(classes).outcomes.error == pytest.approx(error, rel=1e-6, abs=0)


def test_unequal_variances_cross_twice():
    edge = sqrt(8 * log(2) / 3)
    assert line([(0.5, 0, 1), (0.5, 0, 4)]).crossings == pytest.approx([-edge, edge])


def test_the_bayes_error_is_scipys_integral():
    assert line(THREE).outcomes.error == pytest.approx(least_risk(THREE, 1 - np.eye(3)), abs=1e-5)


def test_the_expected_loss_is_scipys_integral():
    rows = {"0": (0, 2, 1), "1": (1, 0, 5), "2": (3, 1, -1), "ask": (0.3, 0.4, 0.3)}
    expected = least_risk(THREE, list(rows.values()))
    assert line(THREE, costing(rows)).outcomes.loss == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("cost", [0.25, 0.4999])
def test_chows_rule_rejects_a_band_however_thin(cost):
    edge = log((1 - cost) / cost) / 2  # the log-odds are 2x
    deciding = line([(0.5, -0.7, 1), (0.5, 1.3, 1)], losses(reject=(cost, cost)))
    assert deciding.crossings == pytest.approx([0.3 - edge, 0.3 + edge], abs=1e-7)
    rejected = norm.cdf(edge - 1) - norm.cdf(-edge - 1)
    assert deciding.outcomes.others == pytest.approx({"reject": rejected}, abs=1e-7)
    assert deciding.outcomes.error == pytest.approx(norm.cdf(-edge - 1))


PLANE = Plane.generated(Scene((Cloud((-1, 0)), Cloud((1, 0)))))


@pytest.mark.parametrize(
    ("loss", "edges"),
    [
        (losses(), [0]),
        (costing({"0": (0, 6), "1": (1, 0)}), [-log(6) / 2]),
        (costing({"pass": (-2, 4), "treat": (-1, -2)}), [-log(6) / 2]),
        (losses(reject=(0.1, 0.1)), [-log(3), log(3)]),
        (losses(reject=(0.6, 0.6)), [0]),
        (losses(reject=(0, 0)), []),
        (costing({"only": (1, 2)}), []),
    ],
)
def test_the_boundary_on_the_plane_is_where_two_risks_are_equal(loss, edges):
    lines = Grid(PLANE.window).boundary(BayesOptimal("truth", PLANE, losses=loss))
    assert sorted(own[:, 0].mean() for own in lines) == pytest.approx(edges, abs=0.005)
    assert all(np.ptp(own[:, 0]) < 1e-6 for own in lines)


def test_zero_one_losses_lose_the_error():
    plain, costed = PLANE.fit("nb"), PLANE.fit("nb", losses=losses())
    errors = [plain.training_error, plain.fresh_error]
    assert [own.loss for own in costed.outcomes] == pytest.approx(errors)
    assert (costed.wrong == plain.wrong).all()


def test_a_rejected_point_is_no_mistake():
    truth = BayesOptimal("truth", PLANE, losses=losses(reject=(0.1, 0.1)))
    beyond_the_band = np.where(PLANE.y, -PLANE.x[:, 0], PLANE.x[:, 0]) > log(3)
    assert (truth.wrong == beyond_the_band).all()
    assert truth.outcomes[0].error == pytest.approx(beyond_the_band.mean())


def test_a_weighted_point_counts_as_its_copies():
    rows = [(0.5, 0.5, "p", 3), (1.5, 2.5, "p", 1), (3.5, 3, "p", 1), (9, 9.5, "p", 0)]
    rows += [(3.5, 2.5, "q", 2), (2.5, 4.5, "q", 5), (0.6, 0.4, "q", 1)]
    data = table("a,b,y,n", rows).data.edited(target="y").with_role("n", "weight")
    copies = table("a,b,y", [row[:3] for row in rows for _ in range(row[3])]).data
    weighted, copied = (Plane.of(own, ("a", "b")).fit("gda") for own in (data, copies))
    assert weighted.gaussian.covariances == pytest.approx(copied.gaussian.covariances)
    assert 0 < weighted.training_error == pytest.approx(copied.training_error)
    assert weighted.outcomes[0].shares == pytest.approx(copied.outcomes[0].shares)
