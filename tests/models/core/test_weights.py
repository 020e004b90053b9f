"""A whole weight n gives what n copies of the row give."""

import io
import tracemalloc
import warnings
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB

from explorer import GDA, InputError, NaiveBayes
from tests.counts import EMPLOYEES

KINDS = {"colour": "category", "size": "number", "age": "bins", "note": "text"}
KINDS |= {"good": "word", "poor": "word"}
QUERY = {"colour": "red", "age": 30, "note": "big big cat", "good": 2, "poor": 1}
HAN = pd.read_csv(io.StringIO(EMPLOYEES))


def counted_rows(seed):
    """Draw rows with gaps and mixed letter case. The first has weight 0, and values of its own."""
    random, rows = np.random.default_rng(seed), 24
    words = ["big", "cat", "dog", "the"]
    frame = pd.DataFrame(
        {
            "colour": random.choice(["red", "Red", "blue", "green", ""], rows),
            "size": np.where(random.random(rows) < 0.1, np.nan, random.normal(size=rows)),
            "age": random.integers(20, 45, rows),
            "note": [" ".join(random.choice(words, random.integers(6))) for _ in range(rows)],
            "good": random.integers(3, size=rows),
            "poor": random.integers(3, size=rows),
            "y": ["yes", "Yes", "no", "no", "yes", ""] * 4,
            "n": random.integers(7, size=rows),
        }
    )
    frame.loc[0, ["colour", "size", "note", "y", "n"]] = "pink", 1e6, "zebra", "maybe", 0
    return frame


def copies(frame):
    return frame.loc[frame.index.repeat(frame["n"])].drop(columns="n")


def same(weighted, copied, frame):
    assert (weighted.classes, weighted.notes) == (copied.classes, copied.notes)
    pd.testing.assert_frame_equal(weighted.predict_proba(frame), copied.predict_proba(frame))


@pytest.mark.parametrize("seed", range(12))
def test_naive_bayes_on_weights_is_naive_bayes_on_copies(seed):
    frame = counted_rows(seed)
    options = {
        "target": "y",
        "kinds": KINDS,
        "alpha": [0, 1][seed % 2],
        "text_model": ["multinomial", "bernoulli", "binary"][seed % 3],
    }
    weighted = NaiveBayes.fit(frame, weight="n", **options)
    copied = NaiveBayes.fit(copies(frame), **options)
    same(weighted, copied, frame[1:])
    assert weighted.explain(QUERY) == copied.explain(QUERY)  # in fractions, term by term


@pytest.mark.parametrize("seed", range(8))
def test_gda_on_weights_is_gda_on_copies(seed):
    frame = counted_rows(seed)[["size", "age", "y", "n"]]
    options = {"kinds": {"age": "number"}, "shared": seed % 2, "variance": ["n", "n-1"][seed // 4]}
    same(GDA.fit(frame, weight="n", **options), GDA.fit(copies(frame), **options), frame[1:])


@pytest.mark.parametrize("seed", range(6))
def test_the_class_and_the_kinds_are_guessed_as_for_copies(seed):
    frame = counted_rows(seed)[:10].rename(columns={"y": "verdict"})
    frame["code"] = list("abcdefghij")
    frame["n"] = frame.pop("n") % 3 + 1  # last, and with few values, as a class would be
    with warnings.catch_warnings(action="ignore"):
        weighted, copied = NaiveBayes.fit(frame, weight="n"), NaiveBayes.fit(copies(frame))
    assert weighted.target == copied.target
    assert weighted.kinds == copied.kinds | {"n": "weight"}


def test_han_kamber_and_pei():
    model = NaiveBayes.fit(HAN, target="status", weight="count", alpha=1)
    joint = model.explain({"department": "systems", "age": "26-30", "salary": "46K-50K"}).joint
    assert joint == {
        "junior": F(113, 165) * F(24, 117) * F(50, 119) * F(24, 119),
        "senior": F(52, 165) * F(9, 56) * F(1, 58) * F(41, 58),
    }


def test_fractional_weights_are_exact():
    frame = pd.DataFrame({"x": list("aabab"), "y": list("pppqq"), "w": [0.1, 0.2, 0.3, 0.15, 0.25]})
    joint = NaiveBayes.fit(frame, weight="w").explain({"x": "a"}).joint
    assert joint == {"p": F(3, 10), "q": F(15, 100)}


def test_fractional_weights_give_scikit_learns_gaussians():
    random = np.random.default_rng(0)
    x, y, w = pd.DataFrame(random.normal(size=(30, 2))), [0, 1] * 15, random.random(30)
    ours = NaiveBayes.fit(x.assign(y=y, w=w), weight="w", variance="n").predict_proba(x)
    theirs = GaussianNB(var_smoothing=0).fit(x, y, sample_weight=w).predict_proba(x)
    assert ours.to_numpy() == pytest.approx(theirs)


def test_shares_for_weights_are_too_few_rows_for_n_minus_1():
    frame = pd.DataFrame({"x": [0.5, 2.5, 4.5, 8.5], "y": list("ppqq"), "w": 0.25})
    model = NaiveBayes.fit(frame, weight="w")
    assert model.factors[0].variances == pytest.approx([1, 4])
    assert "divided by n" in str(model.notes[0])


def test_a_billion_rows_cost_no_memory():
    frame = pd.DataFrame({"x": list("abab"), "y": list("ppqq"), "n": [10**9, 1, 2, 3 * 10**9]})
    tracemalloc.start()
    joint = NaiveBayes.fit(frame, weight="n").explain({"x": "b"}).joint
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert joint == {"p": F(1, 4 * 10**9 + 3), "q": F(3 * 10**9, 4 * 10**9 + 3)}
    assert peak < 20e6


@pytest.mark.parametrize(
    ("weights", "said"),
    [
        ([1, -2, 1], "Row 2 has the weight “-2”"),
        ([1, 1, "many"], "Row 3 has the weight “many”"),
        ([1, None, 1], "Row 2 has no weight"),
        ([0, 0, 0], "No row has a weight above 0"),
        ([1e308, 1e308, 1], "sum to over"),
    ],
)
@pytest.mark.parametrize("model", [NaiveBayes, GDA])
def test_a_bad_weight_is_named(model, weights, said):
    frame = pd.DataFrame({"x": [0.5, 1.5, 2.5], "y": list("pqp"), "n": weights})
    with pytest.raises(InputError, match=said):
        model.fit(frame, target="y", weight="n")


def test_the_weight_is_one_column_and_not_the_class():
    with pytest.raises(InputError, match="both the class and the weight"):
        NaiveBayes.fit(HAN, target="count", weight="count")
    with pytest.raises(InputError, match="Only one column"):
        NaiveBayes.fit(HAN, kinds={"age": "weight"}, weight="count")


def test_weights_may_be_fractions():
    rows = pd.DataFrame({"x": list("aab"), "y": list("pqq"), "w": ["1/12", "0.25", "2/3"]})
    model = NaiveBayes.fit(rows, target="y", weight="w")
    assert float(model.explain({"x": "a"}).posterior["p"]) == pytest.approx(1 / 4)
    with pytest.raises(InputError, match="Row 2 has the weight “1/0”"):
        NaiveBayes.fit(rows.assign(w=["1/2", "1/0", "1"]), target="y", weight="w")
