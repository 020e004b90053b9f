"""A column for each word works as the same words in a text do."""

from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import MultinomialNB

from explorer import InputError, NaiveBayes

WORDS = ["good", "poor", "great"]
KINDS = dict.fromkeys(WORDS, "word")
REVIEWS = pd.DataFrame(
    [[3, 0, 3, "pos"], [0, 1, 2, "pos"], [1, 3, 0, "neg"], [1, 5, 2, "neg"], [0, 2, 0, "neg"]],
    columns=[*WORDS, "y"],
)
QUERY = {"good": 2, "poor": 1, "great": 1}


def test_jurafsky_and_martin():
    assert NaiveBayes.fit(REVIEWS, kinds=KINDS, alpha=1).explain(QUERY).joint == {
        "neg": F(3, 5) * F(3, 17) ** 2 * F(11, 17) * F(3, 17),
        "pos": F(2, 5) * F(4, 12) ** 2 * F(2, 12) * F(6, 12),
    }
    once = NaiveBayes.fit(REVIEWS, kinds=KINDS, alpha=1, text_model="binary")
    assert once.explain(QUERY).joint == {
        "neg": F(3, 5) * F(3, 9) * F(4, 9) * F(2, 9),
        "pos": F(2, 5) * F(2, 7) * F(2, 7) * F(3, 7),
    }


def as_text(counts):
    return "".join(f"{word} " * counts[word] for word in WORDS) or "!"


@pytest.mark.parametrize("text_model", ["multinomial", "bernoulli", "binary"])
@pytest.mark.parametrize("alpha", [0, 1])
def test_word_columns_answer_as_text_does(text_model, alpha):
    counts = pd.DataFrame(np.random.default_rng(alpha).integers(3, size=(12, 3)), columns=WORDS)
    counts.loc[0] = 0
    texts, y = counts.apply(as_text, axis=1).to_frame("t"), list("abc" * 4)
    options = {"alpha": alpha, "text_model": text_model}
    columns = NaiveBayes.fit(counts.assign(y=y), kinds=KINDS, **options)
    text = NaiveBayes.fit(texts.assign(y=y), kinds={"t": "text"}, **options)
    pd.testing.assert_frame_equal(columns.predict_proba(counts), text.predict_proba(texts))
    for i in range(4):
        assert columns.explain(counts.loc[i]).joint == text.explain(texts.loc[i]).joint


def test_binary_is_the_multinomial_model_of_ticks():
    ours = NaiveBayes.fit(REVIEWS, kinds=KINDS, alpha=1, text_model="binary")
    ticks = REVIEWS[WORDS] > 0
    theirs = MultinomialNB().fit(ticks, REVIEWS["y"]).predict_proba(ticks)
    assert ours.predict_proba(REVIEWS).to_numpy() == pytest.approx(theirs)


def test_the_discriminant_is_linear_in_the_counts():
    model = NaiveBayes.fit(REVIEWS, kinds=KINDS, alpha=1)
    g, logs = model.discriminant("pos", against="neg"), model.explain(QUERY).log_joint
    at_query = g.constant + sum(g.linear[word] * n for word, n in QUERY.items())
    assert at_query == pytest.approx(logs["pos"] - logs["neg"])


@pytest.mark.parametrize("cell", [-1, 0.5, "lots"])
def test_a_bad_count_is_named(cell):
    with pytest.raises(InputError, match=f"Row 2 has “{cell}” in “poor”"):
        NaiveBayes.fit(REVIEWS.assign(poor=[0, cell, 1, 1, 1]), kinds=KINDS)
    with pytest.raises(InputError, match="“poor” needs a count"):
        NaiveBayes.fit(REVIEWS, kinds=KINDS).explain({"poor": cell})
