"""GDA's steps by hand, and its rows with gaps, against SciPy, scikit-learn and arithmetic."""

from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import mahalanobis
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from explorer import GDA
from explorer.models.classifiers.gda_working import densities, derivation, point_of


def points(rows, columns, seed=0):
    random = np.random.default_rng(seed)
    y = np.arange(rows) % 2
    mixing = np.eye(columns) + random.normal(size=(columns, columns)) / 4
    x = (random.normal(size=(rows, columns)) @ mixing + y[:, None]).round(1) + 0.05
    return pd.DataFrame(x).add_prefix("c"), y


def fit(x, y, **options):
    return GDA.fit(x.assign(y=y), target="y", kinds=dict.fromkeys(x, "number"), **options)


def test_a_small_table_is_worked_in_fractions():
    x = pd.DataFrame([(0, 0), (1, 2), (2, 1), (3, 3), (5, 3), (4, 6)], columns=["a", "b"])
    model = fit(x, [0, 0, 0, 1, 1, 1])
    # The scatters are [[2, 1], [1, 2]] and [[2, 0], [0, 6]], and the divisor is 6 − 2.
    first, _second = densities(model, {"a": F(2), "b": F(1, 3)})
    assert first.gaussian.covariance.tolist() == [[1, F(1, 4)], [F(1, 4), 2]]
    assert first.gaussian.determinant == F(31, 16)
    assert first.gaussian.precision.tolist() == [[F(32, 31), F(-4, 31)], [F(-4, 31), F(16, 31)]]
    assert first.squared_distance == F(400, 279)
    derived = derivation(model, 1, 0)
    assert derived.weights.tolist() == [F(84, 31), F(36, 31)]
    assert derived.from_means == F(-300, 31)


@pytest.mark.parametrize(("rows", "columns"), [(12, 1), (15, 3), (200, 2), (60, 9)])
@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("known", [slice(None), slice(None, None, 2)])
def test_each_step_is_scipys(rows, columns, shared, known):
    x, y = points(rows, columns)
    query = x.iloc[0, known] + 0.5
    model = fit(x, y, shared=shared, variance="n")
    worked = densities(model, point_of(model, query.astype(str).to_dict()))
    seen = x.to_numpy()[:, known]
    covariances = [np.atleast_2d(np.cov(seen[y == k].T, ddof=0)) for k in (0, 1)]
    pooled = np.average(covariances, axis=0, weights=np.bincount(y))
    for k, steps in enumerate(worked):
        mean, covariance = seen[y == k].mean(axis=0), pooled if shared else covariances[k]
        inverse = np.linalg.inv(covariance)
        assert_allclose(steps.offset.astype(float), query - mean)
        assert_allclose(steps.gaussian.precision.astype(float), inverse)
        assert_allclose(steps.gaussian.log_determinant, np.linalg.slogdet(covariance)[1])
        assert_allclose(np.exp(steps.log_distance), mahalanobis(query, mean, inverse))
        density = multivariate_normal(mean, covariance).pdf(query)
        assert_allclose(np.exp(steps.log_joint), np.mean(y == k) * density)


@pytest.mark.parametrize("rows", [15, 201])
def test_the_derivation_is_scikit_learns(rows):
    x, y = points(rows, 3)
    derived = derivation(fit(x, y, variance="n"), 1, 0)
    peer = LinearDiscriminantAnalysis(solver="lsqr").fit(x, y)
    assert_allclose(derived.weights.astype(float), peer.coef_[0])
    log_odds = np.log(y.sum() / (1 - y).sum())
    assert_allclose([float(derived.from_means) + log_odds, derived.constant], peer.intercept_[0])


def test_weighted_rows_are_estimated_as_repeated_ones():
    x, y = points(8, 2)
    counts = np.arange(8) % 3 + 1
    model = GDA.fit(x.assign(n=counts, y=y), target="y", weight="n", shared=False)
    repeated = np.repeat(x.to_numpy()[y == 0], counts[y == 0], axis=0)
    assert_allclose(model.factors[0].exact.covariances[0].astype(float), np.cov(repeated.T))


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("share", [0.02, 0.3, 0.9])
def test_rows_with_gaps_get_the_marginal_gaussians(shared, share):
    x, y = points(150, 7)
    model = fit(x * np.logspace(-6, 6, 7), y, shared=shared, variance="n")
    gappy = x.mask(np.random.default_rng(1).random(x.shape) < share)
    gappy.iloc[:50, 0] = np.nan  # so that one pattern of gaps is common
    covariances = [np.cov(x[y == k].T, ddof=0) for k in (0, 1)]
    covariances = [np.mean(covariances, axis=0)] * 2 if shared else covariances
    means = x.groupby(y).mean().to_numpy()
    expected = np.zeros((len(x), 2))
    for i, row in enumerate(gappy.to_numpy()):
        known = np.flatnonzero(~np.isnan(row))
        for k in (0, 1) if len(known) else ():
            marginal = multivariate_normal(means[k, known], covariances[k][np.ix_(known, known)])
            expected[i, k] = marginal.logpdf(row[known])
    found = model.predict_proba(gappy * np.logspace(-6, 6, 7))
    assert_allclose(found, softmax(expected, axis=1), atol=1e-10)


def test_a_copy_stands_in_for_a_missing_cell():
    x, y = points(40, 2)
    copied = x.assign(copy=x["c0"])
    found = fit(copied, y, variance="n").predict_proba(copied.assign(c0=np.nan)[:5])
    peer = LinearDiscriminantAnalysis(solver="lsqr").fit(x, y)
    assert_allclose(found, peer.predict_proba(x[:5]))
