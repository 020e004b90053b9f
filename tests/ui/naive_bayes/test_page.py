from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer.lesson import Lesson
from explorer.locales import LANGUAGES
from explorer.models.core.options import Options
from explorer.tables.samples import catalogue
from explorer.ui.runtime import binding
from explorer.ui.session import Session
from tests.lessons import uploaded

PAGE = "naive_bayes.page"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", catalogue())
def test_every_sample_opens_answered(shown, key, language):
    text = shown(PAGE, Lesson.opening(key), language).text
    verdicts = (
        {"en": "A tie", "zh": "平局"}
        if key == "xor"
        else {"en": "The answer is class", "zh": "答案是类别"}
    )
    assert verdicts[language] in text


def test_a_number_column_shows_its_bells(shown):
    text = shown(PAGE, Lesson.opening("watermelon")).text
    assert "是0.57370.12921.959" in text  # the book's mean, deviation and density


def test_a_word_in_a_number_query_is_named_and_the_rest_is_answered(shown):
    text = shown(PAGE, Lesson.opening("iris").asking({"sepal length": "six"})).text
    assert "needs a number such as 2.5, not “six”" in text
    assert "The answer is class" in text


def test_a_wide_table_shows_its_telling_column_first_and_folds_the_rest(shown):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.integers(0, 3, (80, 30))).add_prefix("c").assign(y=[0, 1] * 40)
    frame["c17"] = frame["y"] + random.normal(0, 0.3, 80)
    page = shown(PAGE, uploaded("wide.csv", frame.to_csv(index=False).encode()))
    assert page.text.split("p(y)prior")[1].split("p(")[1].startswith("c17 | y)")
    assert "other columns: 22" in page.text


@pytest.mark.parametrize("text_model", ["multinomial", "bernoulli"])
@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("", "only the prior"),
        ("zebra quagga", "never seen in “message” are skipped: zebra, quagga"),
        ("🎉 <b>$x$</b>", "skipped: 🎉, b, $, x"),
        (
            "Are you free for lunch now? Click the link to claim your cash prize today " * 700,
            "logarithms are added",
        ),
    ],
    ids=["empty", "unseen", "markup", "long"],
)
def test_an_awkward_message(shown, message, words, text_model):
    lesson = Lesson.opening("spam_en").asking({"message": message})
    assert words in shown(PAGE, replace(lesson, options=Options(1, text_model=text_model))).text


def test_a_late_callback_from_an_earlier_page_changes_nothing(monkeypatch):
    monkeypatch.setattr(binding.st, "session_state", {})
    session, picked = Session(Lesson.opening(), "en"), []
    bound = binding.bind(session, "sample", "lesson", picked.append).arguments()
    session.arrive("boundaries")
    binding.st.session_state[bound["key"]] = "iris"
    bound["on_change"]()
    assert picked == []
