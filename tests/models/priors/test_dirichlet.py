from fractions import Fraction as F

import numpy as np
import pytest
from scipy import stats

from explorer import NaiveBayes
from explorer.models.algebra.ratio import Ratio
from explorer.models.priors.dirichlet import Beta, as_if, posterior_draws
from explorer.tables.table import Table

QUERY = {"特征1": 2, "特征2": 80}


def test_the_smoothed_fraction_is_the_posteriors_mean():
    ratio, oracle = Ratio(2, 5, F(1), 3), stats.beta(3, 5)
    assert (Beta.prior(ratio), Beta.posterior(ratio), ratio.value) == (
        Beta(1, 2),
        Beta(3, 5),
        oracle.mean(),
    )
    assert Beta(3, 5).quantiles() == pytest.approx(oracle.interval(0.9))
    assert Beta(3, 5).density(np.array([0.3])) == pytest.approx(oracle.pdf(0.3))


def test_the_lessons_draws(lesson):
    spread = posterior_draws(NaiveBayes.fit(lesson, alpha=1).explain(QUERY), "0", seed=0)
    assert (*spread.interval, spread.wins, spread.mean) == pytest.approx(
        (0.37, 0.97, 0.88, 0.74), abs=0.01
    )


def test_the_prior_varies_only_when_smoothed(lesson):
    held, drawn = (
        posterior_draws(NaiveBayes.fit(lesson, alpha=1, smooth_prior=smooth).explain({}), "0", 0)
        for smooth in (False, True)
    )
    assert held.interval == pytest.approx([0.5, 0.5])
    assert drawn.interval == pytest.approx(stats.beta(6, 6).interval(0.9), abs=0.01)


def test_three_rows_seen_ten_times(lesson):
    model = as_if(NaiveBayes.fit(lesson, alpha=1), Table.of(lesson), rows=3, times=10)
    assert model.explain({"特征2": 80}).joint == {"0": F(21, 66), "1": F(1, 6)}
