"""The same posteriors as scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.preprocessing import OrdinalEncoder

from explorer import GDA, NaiveBayes


@pytest.fixture(params=[load_iris, load_wine, load_breast_cancer])
def data(request):
    return request.param(as_frame=True)


def agree(model, oracle, data):
    x = (data.data - data.data.mean()) / data.data.std()  # for the oracle's conditioning only
    expected = oracle.fit(x, data.target).predict_proba(x)
    assert_allclose(model.predict_proba(data.frame), expected, atol=1e-8)


def test_gaussian_naive_bayes(data):
    agree(NaiveBayes.fit(data.frame, variance="n"), GaussianNB(var_smoothing=0), data)


def test_gda_per_class_and_diagonal_is_naive_bayes(data):
    model = GDA.fit(data.frame, shared=False, diagonal=True, variance="n")
    agree(model, GaussianNB(var_smoothing=0), data)


def test_lda(data):
    agree(GDA.fit(data.frame, variance="n"), LinearDiscriminantAnalysis(solver="lsqr"), data)


def test_qda(data):
    oracle = QuadraticDiscriminantAnalysis(solver="eigen", tol=1e-12)
    agree(GDA.fit(data.frame, shared=False, variance="n"), oracle, data)


@pytest.mark.parametrize("alpha", [0.5, 1, 3])
def test_categorical_naive_bayes(sample, alpha):
    table = sample("play_tennis").drop(columns="Day")
    x = OrdinalEncoder().fit_transform(table.drop(columns="PlayTennis"))
    expected = CategoricalNB(alpha=alpha).fit(x, table["PlayTennis"]).predict_proba(x)
    assert_allclose(NaiveBayes.fit(table, alpha=alpha).predict_proba(table), expected)


@pytest.mark.parametrize("diagonal", [False, True])
def test_gda_marginalises_an_unknown_feature(sample, diagonal):
    iris, known = sample("iris"), ["sepal width", "petal length"]
    groups = iris.groupby("species")[known]
    pooled = sum(group.cov().to_numpy() for _, group in groups) / 3
    pooled = np.diag(np.diag(pooled)) if diagonal else pooled
    expected = {y: multivariate_normal(g.mean(), pooled).pdf([3, 4.5]) / 3 for y, g in groups}
    answer = GDA.fit(iris, diagonal=diagonal).explain({"sepal width": 3, "petal length": 4.5})
    assert answer.joint == pytest.approx(expected, rel=1e-9, abs=0)
