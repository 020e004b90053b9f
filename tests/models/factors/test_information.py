"""Mutual information is scikit-learn's, less Miller and Madow's (r − 1)(c − 1) / 2n."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats
from sklearn.metrics import mutual_info_score

from explorer import NaiveBayes
from explorer.models.classifiers.insight import bits, most_telling
from explorer.models.networks.dependence import Pair


def test_of_a_category_with_the_class(sample):
    tennis = sample("play_tennis")
    model = NaiveBayes.fit(tennis)
    for name, found in bits(model).items():
        chance = (tennis[name].nunique() - 1) / (2 * 14)
        expected = max(0, mutual_info_score(tennis[name], tennis["PlayTennis"]) - chance)
        assert found == pytest.approx(expected / math.log(2))
    assert most_telling(model)[:2] == ["Outlook", "Humidity"]  # as Mitchell's gains rank them


def test_of_two_gaussians_with_the_class():
    table = pd.DataFrame({"x": [-1.5, -0.5, 0.5, -0.5, 0.5, 1.5], "y": list("pppqqq")})

    def mixture(x):
        return (stats.norm.pdf(x, -0.5) + stats.norm.pdf(x, 0.5)) / 2

    entropy = integrate.quad(lambda x: -mixture(x) * math.log(mixture(x)), -12, 12)[0]
    expected = (entropy - stats.norm.entropy()) / math.log(2)
    assert bits(NaiveBayes.fit(table))["x"] == pytest.approx(expected, abs=1e-4)


def test_of_two_features_given_the_class():
    counts = np.array([[[30, 5], [10, 15]], [[2, 18], [16, 4]]])
    within = [mutual_info_score(None, None, contingency=table) for table in counts]
    expected = 0.6 * (within[0] - 1 / 120) + 0.4 * (within[1] - 1 / 80)
    assert Pair(counts).bits == pytest.approx(expected / math.log(2))
