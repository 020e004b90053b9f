from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from explorer import NaiveBayes
from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.plane import MOST_DRAWN, Plane
from explorer.models.plane.regions import Grid
from explorer.models.plane.scene import Cloud, Scene
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table


def test_a_control_moves_the_same_points():
    scene = Scene()
    x, y = scene.points()
    moved, _ = scene.with_cloud(0, scene.clouds[0].with_mean((0, 2))).points()
    assert_allclose(moved - x, np.where(y[:, None] == 0, [1, 2], 0), atol=2e-3)
    more, _ = replace(scene, size=400).points()
    assert_allclose(more[:150], x[:150])


def test_the_handle_stretches_and_turns():
    # Axes of 2√2 and 1 at 45°: variances (8 + 1)/2, covariance (8 − 1)/2.
    cloud = Cloud((0, 0)).with_tip((4, 4))
    assert (*cloud.spread, cloud.correlation) == (2.12, 2.12, 0.78)
    assert cloud.tip == pytest.approx((4, 4), abs=0.01)


def test_parameter_counts():
    counts = {key: member.parameters(classes=2, columns=2) for key, member in FAMILY.items()}
    assert counts == {"diagonal": 7, "gda": 8, "nb": 9, "qda": 11}


def test_the_line_is_scikit_learns():
    plane = Plane.generated(Scene().with_share(0, 0.7))
    oracle = LinearDiscriminantAnalysis(solver="lsqr").fit(plane.x, plane.y)
    assert_allclose(plane.fit("gda", "n").line(0, 1), [*oracle.coef_[0], *oracle.intercept_])


def test_the_probe_is_the_first_pages_working():
    plane = Plane.generated(Scene())
    probed = plane.fit("nb").explain((0.5, -1))
    first_page = NaiveBayes.fit(plane.table()).explain({"x1": 0.5, "x2": -1})
    assert_allclose([t.logs for t in probed.terms], [t.logs for t in first_page.terms])


@pytest.mark.parametrize("key", FAMILY)
def test_on_a_boundary_the_two_leading_classes_are_level(key):
    model = Plane.generated(Scene().with_classes(4)).fit(key)
    points = np.vstack(Grid(model.plane.window).boundary(model))
    logs = np.sort(model.log_joint(points), axis=0)
    assert np.quantile(logs[-1] - logs[-2], 0.95) < 0.01


def test_a_large_table_is_fitted_whole_and_drawn_from_a_sample():
    x = np.random.default_rng(0).normal(size=(5000, 2))
    frame = pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "y": ["common"] * 4999 + ["rare"]})
    plane = Plane.of(Dataset.guessed(Table.of(frame), Source()), ("a", "b"))
    assert len(plane.drawn) == MOST_DRAWN
    assert 4999 in plane.drawn
    assert_allclose(plane.fit("gda").gaussian.means[0], x[:-1].mean(axis=0))
