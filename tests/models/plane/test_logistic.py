"""Unpenalised logistic regression on a plane, against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax
from sklearn import linear_model

from explorer.models.core.options import Options
from explorer.models.plane.logistic import LogisticRegression
from explorer.models.plane.plane import Plane
from explorer.models.plane.presets import PRESETS


def peer(plane):
    unpenalised = linear_model.LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-10)
    return unpenalised.fit(plane.x, plane.y, plane.weights)


@pytest.mark.parametrize("key", ["correlated", "three", "bananas", "priors", "outliers"])
@pytest.mark.parametrize("is_weighted", [False, True])
def test_the_posteriors_are_scikit_learns(key, is_weighted):
    plane = Plane.generated(PRESETS[key].scene)
    if is_weighted:
        plane = replace(plane, weights=np.tile([1.0, 3.0], len(plane.y) // 2))
    gda = plane.fit("gda")
    counts = np.bincount(plane.y, plane.weights).astype(int)
    prior = {str(k): f"{count}/{counts.sum()}" for k, count in enumerate(counts)}
    model = LogisticRegression.beside(replace(gda, model=gda.model.assuming(prior)))
    posteriors = softmax(model.log_joint(plane.x), axis=0).T
    assert_allclose(posteriors, peer(plane).predict_proba(plane.x), atol=1e-6)
    assert model.separation == "none"


def test_a_chosen_prior_moves_only_the_constant():
    plane = Plane.generated(PRESETS["priors"].scene)
    model = LogisticRegression.beside(plane.fit("gda").with_prior(Options(prior="uniform")))
    fitted = peer(plane)
    assert_allclose(model.lines[0, 1], [*fitted.coef_[0], fitted.intercept_[0] + np.log(9)], 1e-5)


def test_outliers_turn_gdas_line_and_not_this_one():
    scene = PRESETS["outliers"].scene
    assert [k for k, _x1, _x2 in scene.added] == [1] * 6
    pulled, clean = (Plane.generated(s).fit("gda") for s in (scene, replace(scene, added=())))
    logistic, before = LogisticRegression.beside(pulled), LogisticRegression.beside(clean)
    assert_allclose(logistic.lines[0, 1], before.lines[0, 1], atol=1e-4)
    turn = np.subtract(*(np.arctan2(*model.line(0, 1)[:2]) for model in (pulled, clean)))
    assert abs(np.degrees(turn)) > 20
    assert pulled.fresh_error > 1.5 * max(clean.fresh_error, logistic.fresh_error)
