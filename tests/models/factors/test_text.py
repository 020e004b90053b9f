from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from explorer import NaiveBayes
from explorer.lesson import Lesson
from explorer.models.core.options import Options
from explorer.models.factors import text as words
from explorer.tables import bags
from explorer.ui.session import Session


@pytest.mark.parametrize(
    ("text_model", "joint"),
    [
        ("multinomial", {"yes": F(3, 4) * F(3, 7) ** 3 / 14**2, "no": F(1, 4) * F(2, 9) ** 5}),
        ("bernoulli", {"yes": F(81, 15625), "no": F(16, 729)}),
    ],
)
def test_mannings_example(sample, text_model, joint):
    model = NaiveBayes.fit(sample("china"), alpha=1, text_model=text_model)
    assert model.explain({"words": "Chinese Chinese Chinese Tokyo Japan"}).joint == joint


@pytest.mark.parametrize("key", ["spam_en", "spam_zh"])
@pytest.mark.parametrize(
    ("text_model", "oracle"), [("multinomial", MultinomialNB), ("bernoulli", BernoulliNB)]
)
def test_given_the_same_words_it_is_scikit_learn(sample, key, text_model, oracle):
    table = sample(key)
    training, (text, label) = table[::2], table.columns
    counter = CountVectorizer(analyzer=bags.split).fit(training[text])
    fitted = oracle(alpha=0.5).fit(counter.transform(training[text]), training[label])
    found = NaiveBayes.fit(training, alpha=0.5, text_model=text_model).predict_proba(table)
    assert_allclose(found, fitted.predict_proba(counter.transform(table[text])), atol=1e-9)


messages = st.lists(st.sampled_from(["a", "b", "C", "c", "🎉", "!"]), max_size=4).map(" ".join)


@given(
    st.lists(messages, min_size=4, max_size=4),
    messages,
    st.sampled_from([0, 1]),
    st.sampled_from(words.TEXT_MODELS),
)
def test_explain_and_predict_proba_agree(texts, asked, alpha, text_model):
    table = pd.DataFrame({"t": texts, "c": list("uvuu"), "y": list("ppqq")})
    model = NaiveBayes.fit(table, kinds={"t": "text"}, alpha=alpha, text_model=text_model)
    posterior = model.explain({"t": asked, "c": "u"}).posterior
    scored = model.predict_proba(pd.DataFrame({"t": [asked], "c": ["u"]}))
    assert_allclose(scored.iloc[0], [float(posterior.get(y, np.nan)) for y in "pq"], atol=1e-9)


def test_mixed_chinese_and_english():
    assert bags.split("免费领取ＶＩＰ会员, Now!🎉") == ["免费", "领取", "vip", "会员", "now", "🎉"]


@given(st.text())
def test_the_pieces_are_the_whole_text_and_its_words(text):
    typed, found = zip(*bags.pieces(text), strict=True)
    assert ("".join(typed), list(filter(None, found))) == (text, bags.split(text))


def test_a_new_message_or_alpha_splits_nothing_of_the_table(monkeypatch):
    session, seen, split = Session(Lesson.opening("spam_en"), "en"), [], bags.split
    session.model()
    monkeypatch.setattr(words, "split", lambda text: seen.append(text) or split(text))
    session.change(Options, alpha=2)
    session.model().explain({"message": "free cash"})
    assert seen == ["free cash"]
