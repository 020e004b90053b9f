"""The "To match" table of docs/reference/data.md holds under its conditions, and not otherwise."""

import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.preprocessing import OrdinalEncoder

from explorer import GDA, NaiveBayes

X = pd.DataFrame(np.random.default_rng(0).integers(1, 4, (50, 2)), columns=["a", "b"])
Y = np.array(["p"] * 30 + ["q"] * 20)
TABLE = X.assign(y=Y)
NUMBERS = dict.fromkeys(X, "number")


def matches(model, peer, x=X):
    return np.allclose(model.predict_proba(TABLE), peer.fit(x, Y).predict_proba(x), atol=1e-9)


def test_gaussian_nb_needs_the_kinds():
    peer = GaussianNB(var_smoothing=0)
    assert matches(NaiveBayes.fit(TABLE, variance="n", kinds=NUMBERS), peer)
    assert not matches(NaiveBayes.fit(TABLE, variance="n"), peer)


@pytest.mark.parametrize(
    ("shared", "peer"),
    [
        *((True, LinearDiscriminantAnalysis(solver=s)) for s in ("svd", "lsqr", "eigen")),
        *((False, QuadraticDiscriminantAnalysis(solver=s)) for s in ("svd", "eigen")),
    ],
)
def test_every_solver_divides_by_n(shared, peer):
    assert matches(GDA.fit(TABLE, kinds=NUMBERS, shared=shared, variance="n"), peer)
    assert not matches(GDA.fit(TABLE, kinds=NUMBERS, shared=shared), peer)


@pytest.mark.parametrize("alpha", [0.5, 1])
def test_categorical_nb_needs_the_encoder(alpha):
    model = NaiveBayes.fit(TABLE, alpha=alpha)
    assert matches(model, CategoricalNB(alpha=alpha), OrdinalEncoder().fit_transform(X))
    assert not matches(model, CategoricalNB(alpha=alpha))
