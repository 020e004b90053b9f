import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_wine
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    check_estimator,
)

from explorer import AODE, GDA, TAN, InputError, NaiveBayes
from explorer.models.core.options import MODEL_NAMES
from explorer.sklearn import BayesClassifier


@pytest.fixture
def penguins(sample):
    """The penguins have words, numbers and gaps."""
    table = sample("penguins")
    return table.drop(columns="species"), table["species"]


@pytest.mark.filterwarnings("ignore:invalid value encountered in cast")
@pytest.mark.parametrize("model", MODEL_NAMES)
def test_it_passes_the_estimator_checks(model):
    results = check_estimator(BayesClassifier(model), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 50
    check_dataframe_column_names_consistency("BayesClassifier", BayesClassifier(model))


def test_it_gives_the_lessons_answer_in_the_labels_own_type(lesson):
    x, y = lesson[["特征1", "特征2"]], lesson["类别"].astype(int)
    fitted = BayesClassifier(alpha=0).fit(x, y)
    query = pd.DataFrame({"特征1": [2], "特征2": [80]})
    assert fitted.predict(query).tolist() == [0]
    assert fitted.predict_proba(query)[0] == pytest.approx([6 / 7, 1 / 7])


def test_on_arrays_it_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    y = random.integers(8, 12, 300)  # as text, 10 sorts before 8
    x = random.normal(y[:, None], 2, (300, 3))
    ours = BayesClassifier(variance="n").fit(x, y)
    assert ours.predict_proba(x) == pytest.approx(GaussianNB().fit(x, y).predict_proba(x), abs=1e-6)
    codes = x.astype(int) % 4
    ours = BayesClassifier(kinds=dict.fromkeys(range(3), "category")).fit(codes, y)
    expected = CategoricalNB().fit(codes, y).predict_proba(codes)
    assert ours.predict_proba(codes) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "model", "options"),
    [
        ("naive_bayes", NaiveBayes, {"alpha": 1}),
        ("cuts", NaiveBayes, {"alpha": 1, "numbers": "cuts"}),
        ("tan", TAN, {}),
        ("aode", AODE, {}),
        ("gda", GDA, {"kinds": {"year": "number"}}),
        ("qda", GDA, {"shared": False, "kinds": {"year": "number"}}),
    ],
)
def test_each_name_is_that_model_also_when_pickled(penguins, name, model, options):
    x, y = penguins
    expected = model.fit(x.assign(species=y), target="species", **options).predict_proba(x)
    fitted = pickle.loads(pickle.dumps(BayesClassifier(name).fit(x, y)))
    assert fitted.predict_proba(x) == pytest.approx(expected.to_numpy())


def test_a_grid_search_over_a_pipeline_takes_mixed_columns_with_gaps(penguins):
    x, y = penguins
    assert x.isna().any(axis=None)
    chooser = make_column_transformer(("drop", ["island"]), remainder="passthrough")
    grid = {"bayesclassifier__model": ["naive_bayes", "tan", "qda"]}
    search = GridSearchCV(make_pipeline(chooser, BayesClassifier()), grid, error_score="raise")
    assert search.fit(x, y).cv_results_["mean_test_score"].min() > 0.9


def test_labels_that_a_table_would_merge_or_drop_stay_apart():
    y = np.array(["NA", "1", "1.0", " 1"] * 2)
    x = pd.DataFrame({"x": list("abcd") * 2})
    assert BayesClassifier().fit(x, y).predict(x).tolist() == y.tolist()


def test_a_row_with_no_answer_gets_the_prior():
    x = pd.DataFrame({"a": list("ppq"), "b": list("rrs")})
    fitted = BayesClassifier(alpha=0).fit(x, [0, 0, 1])
    impossible = pd.DataFrame({"a": ["p"], "b": ["s"]})
    assert fitted.predict_proba(impossible)[0] == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize(
    ("options", "y", "cause"),
    [
        ({"model": "forest"}, [0, 1], "naive_bayes"),
        ({"alpha": -1}, [0, 1], "α|alpha"),
        ({"kinds": {"z": "number"}}, [0, 1], "no column “z”"),
        ({}, ["p", None], "row 2"),
    ],
)
def test_bad_input_names_its_cause(options, y, cause):
    with pytest.raises(InputError, match=cause):
        BayesClassifier(**options).fit(pd.DataFrame({"x": ["a", "b"]}), y)


DAYS = pd.date_range("2024-01-01", periods=100)
ORDERED = {
    "row": np.arange(100),
    "customer_id": np.arange(100) * 7 + 10_000,
    "date": DAYS,
    "zoned": DAYS.tz_localize("UTC"),
    "written": DAYS.strftime("%Y-%m-%d"),
    "elapsed": DAYS - DAYS[0],
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("model", MODEL_NAMES)
@pytest.mark.parametrize("name", ORDERED)
def test_it_uses_row_numbers_and_dates_without_a_warning(model, name):
    x, y = pd.DataFrame({name: ORDERED[name]}), np.arange(100) >= 50
    held_out = np.arange(100) % 10 == 5
    fitted = BayesClassifier(model).fit(x[~held_out], y[~held_out])
    assert fitted.score(x[held_out], y[held_out]) == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [100, 30_000])
def test_it_uses_codes_unless_told_to_ignore_them(rows):
    x = pd.DataFrame({"code": [f"K{n}x" for n in range(rows)], "same": "a", "empty": np.nan})
    y = np.arange(rows) % 2
    assert "code" in BayesClassifier().fit(x, y).model_.features
    assert "code" not in BayesClassifier(kinds={"code": "ignore"}).fit(x, y).model_.features


def test_it_gives_the_report_of_fit():
    x, y = pd.DataFrame({"sky": ["Sunny", "sunny", "rain", "rain"] * 2}), [0, 1] * 4
    with warnings.catch_warnings(record=True, action="always") as caught:
        NaiveBayes.fit(x.assign(y=y), target="y")
        BayesClassifier().fit(x, y)
    of_fit, ours = caught
    assert (str(ours.message), ours.filename) == (str(of_fit.message), __file__)


@pytest.mark.parametrize("model", MODEL_NAMES)
def test_equal_shares_are_no_weights_and_boosting_works(model):
    x, y = load_wine(return_X_y=True)
    shared = BayesClassifier(model).fit(x, y, sample_weight=np.full(len(y), 1 / len(y)))
    expected = BayesClassifier(model).fit(x, y).predict_proba(x)
    assert shared.predict_proba(x) == pytest.approx(expected)
    assert AdaBoostClassifier(BayesClassifier(model), n_estimators=3).fit(x, y).score(x, y) > 0.9
