"""The discriminant agrees with scikit-learn, with the books, and with the log joints."""

import math
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from explorer import GDA, InputError, NaiveBayes
from explorer.models.core.discriminant import on_bits, roots, solved

NAMES = ["u", "v", "w"]
NUMBERS = dict.fromkeys(NAMES, "number")


def clouds(seed, classes="pq"):
    """Unequal classes, each with its own mean and covariance, and a column of categories."""
    rng = np.random.default_rng(seed)
    parts = []
    for k, label in enumerate(classes):
        x = rng.normal(size=(20 + 7 * k, 3)) @ (np.eye(3) + rng.normal(size=(3, 3)) / 4) + k
        parts.append(pd.DataFrame(x, columns=NAMES).assign(c=rng.choice([*"rst"], len(x)), y=label))
    return pd.concat(parts, ignore_index=True)


def value(g, x):
    linear = sum(weight * x[name] for name, weight in g.linear.items())
    quadratic = sum(weight * x[i] * x[j] for (i, j), weight in g.quadratic.items())
    looked_up = sum(weight for (name, own), weight in g.values.items() if x[name] == own)
    return g.constant + linear + quadratic + looked_up


def test_the_line_is_that_of_scikit_learns_lda():
    rows = clouds(0)
    peer = LinearDiscriminantAnalysis(solver="lsqr").fit(rows[NAMES], rows.y)
    g = GDA.fit(rows, target="y", kinds=NUMBERS, variance="n").discriminant("q", against="p")
    assert [g.linear[name] for name in NAMES] == approx(peer.coef_[0])
    assert (g.constant, g.quadratic) == (approx(peer.intercept_[0]), {})


def test_the_quadratic_is_that_of_scikit_learns_qda():
    rows, probes = clouds(1), clouds(2)
    peer = QuadraticDiscriminantAnalysis(store_covariance=True).fit(rows[NAMES], rows.y)
    # Its divisor has changed between releases.
    is_unbiased = peer.covariance_[0][0, 0] == approx(rows.u[rows.y == "p"].var())
    variance = "n-1" if is_unbiased else "n"
    model = GDA.fit(rows, target="y", kinds=NUMBERS, shared=False, variance=variance)
    g = model.discriminant("q", against="p")
    ours = [value(g, row) for row in probes.to_dict("records")]
    assert ours == approx(peer.decision_function(probes[NAMES]))


TEXTS = ["aa bb aa", "aa aa cc", "aa dd", "ee ff aa", "ff ff bb"]


@pytest.mark.parametrize(
    ("kind", "Peer"), [("multinomial", MultinomialNB), ("bernoulli", BernoulliNB)]
)
def test_the_weights_of_words_are_scikit_learns(kind, Peer):
    rows = pd.DataFrame({"t": TEXTS, "y": list("cccjj")})
    counter = CountVectorizer().fit(TEXTS)
    words = counter.get_feature_names_out()
    peer = Peer(alpha=1).fit(counter.transform(TEXTS), rows.y)
    # Its log-odds for no word at all is the constant, and each word alone adds its weight.
    odds = peer.predict_joint_log_proba(counter.transform(["", *words])) @ [1, -1]
    model = NaiveBayes.fit(rows, target="y", kinds={"t": "text"}, alpha=1, text_model=kind)
    g = model.discriminant("c", against="j")
    assert g.constant == approx(odds[0])
    assert [g.values["t", word] for word in words] == approx(odds[1:] - odds[0])


FITS = [
    lambda rows: NaiveBayes.fit(rows, target="y", kinds=NUMBERS, alpha=0.5, smooth_prior=True),
    lambda rows: GDA.fit(rows, target="y", kinds=NUMBERS),
    lambda rows: GDA.fit(rows, target="y", kinds=NUMBERS, shared=False, prior="uniform"),
    lambda rows: GDA.fit(rows, target="y", kinds=NUMBERS, diagonal=True),
]


@given(
    st.sampled_from(FITS),
    st.integers(0, 99),
    st.permutations("pqr"),
    st.lists(st.floats(-50, 50).map(lambda x: round(x, 3)), min_size=3, max_size=3),
    st.sampled_from("rst"),
)
def test_it_is_the_difference_of_the_log_joints_at_any_query(fit, seed, labels, numbers, category):
    model, (a, b, _) = fit(clouds(seed, "pqr")), labels
    x = dict(zip(NAMES, numbers, strict=True), c=category)
    logs = model.explain(x).log_joint
    assert value(model.discriminant(a, against=b), x) == approx(logs[a] - logs[b], abs=1e-7)


def test_duda_and_harts_parabola_has_no_term_that_is_only_rounding():
    means = {1: [3, 6], 2: [3, -2]}
    covariances = {1: [[0.5, 0], [0, 2]], 2: [[2, 0], [0, 2]]}
    model = GDA.given({1: 0.5, 2: 0.5}, columns=["x1", "x2"], means=means, covariances=covariances)
    name, rest = solved(model.discriminant(1, against=2))
    assert (name, rest.constant) == ("x2", approx(3.514, abs=5e-4))
    assert rest.linear == approx({"x1": -1.125})
    assert {pair: w for pair, w in rest.quadratic.items() if w} == approx({("x1", "x1"): 0.1875})


def test_duda_and_harts_binary_features():
    """Each feature is 1 with probability 0.8 or 0.5: its weight is ln 4, and the bias 3 ln 0.4."""
    own = {"a": {1: 0.8, 0: 0.2}, "b": {1: 0.5, 0: 0.5}}
    model = NaiveBayes.given({"a": 0.5, "b": 0.5}, tables=dict.fromkeys(NAMES, own))
    form = on_bits(model.discriminant("a", against="b"), dict.fromkeys(NAMES, ("0", "1")))
    assert form.linear == approx(dict.fromkeys(NAMES, 1.3863), abs=5e-5)
    assert form.constant == approx(-2.75, abs=5e-3)


@pytest.mark.parametrize(("prior", "count"), [(F(1, 2), 2), (F(1, 10), 0)])
def test_a_narrow_curve_crosses_a_wide_one_twice_or_never(prior, count):
    gaussians = {"x": {"a": (0, 1), "b": (0, 4)}}
    model = NaiveBayes.given({"a": prior, "b": 1 - prior}, gaussians=gaussians)
    crossing = math.sqrt(8 * math.log(2) / 3)
    assert roots(model.discriminant("a", against="b")) == (
        "x",
        approx([-crossing, crossing][:count]),
    )


def test_an_unknown_class_is_named(lesson):
    with pytest.raises(InputError, match=r"no class “7”.*0, 1"):
        NaiveBayes.fit(lesson).discriminant(0, against=7)
