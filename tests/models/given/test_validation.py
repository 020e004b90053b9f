from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_normal

from explorer import GDA, InputError, NaiveBayes
from explorer.tables import samples

EVEN = {"a": "1/2", "b": "1/2"}


def test_mitchells_positive_test():
    table = {"ill": {"+": 0.98, "-": 0.02}, "well": {"+": "3%", "-": "97/100"}}
    model = NaiveBayes.given({"ill": 0.008, "well": 0.992}, tables={"test": table})
    answer = model.explain({"test": "+"})
    assert answer.joint == {"ill": F(784, 100_000), "well": F(2976, 100_000)}
    assert answer.posterior["ill"] == F(784, 784 + 2976)


def test_the_observed_value_alone_is_enough():
    model = NaiveBayes.given({1: 0.9, 2: 0.1}, tables={"x": {1: {"seen": 0.2}, 2: {"seen": 0.4}}})
    assert model.explain({"x": "seen"}).posterior == {"1": F(9, 11), "2": F(2, 11)}
    scored = model.predict_proba(pd.DataFrame({"x": ["seen", "other"]}))
    assert scored["1"].tolist() == pytest.approx([9 / 11, 0.9])
    assert "No probability is given" in model.explain({"x": "other"}).notes[0]


def test_a_value_that_a_class_omits_takes_what_is_left():
    table = {"a": {"u": 0.5, "v": 0.3, "w": 0.2}, "b": {"u": 0.1, "v": 0.1}}
    assert NaiveBayes.given(EVEN, tables={"x": table}).explain({"x": "w"}).joint["b"] == F(2, 5)
    table["b"] = {"u": 1}
    assert NaiveBayes.given(EVEN, tables={"x": table}).explain({"x": "w"}).joint["b"] == 0


def test_a_given_gaussian():
    # By hand: 0.8 e^(−1/2) ÷ (0.8 e^(−1/2) + 0.2 e^(−2/9)).
    model = NaiveBayes.given(
        {"yes": 0.8, "no": 0.2}, gaussians={"x": {"yes": (10, 36), "no": (0, 36)}}
    )
    assert model.explain({"x": 4}).posterior["yes"] == pytest.approx(0.75185, abs=1e-5)


@pytest.mark.parametrize("alpha", [0, 1])
def test_a_fitted_models_parameters_give_its_answers(alpha):
    data = samples.load("watermelon")
    rows = data.table.frame()
    fitted = NaiveBayes.fit(rows, target=data.target, kinds=data.kinds, alpha=alpha)
    tables, gaussians = {}, {}
    for factor in fitted.factors:
        parameters = factor.parameters(fitted.alpha)
        for k, label in enumerate(fitted.classes):
            if factor.frequency_table:
                own = {value: ratios[k].value for value, ratios in parameters.items()}
                tables.setdefault(factor.name, {})[label] = own
            else:
                gaussians.setdefault(factor.name, {})[label] = [p[k] for p in parameters.values()]
    prior = {"否": F(9, 17), "是": F(8, 17)}
    given = NaiveBayes.given(prior, tables=tables, gaussians=gaussians)
    pd.testing.assert_frame_equal(given.predict_proba(rows), fitted.predict_proba(rows))
    categories = {name: rows[name][0] for name in tables}
    assert given.explain(categories).joint == fitted.explain(categories).joint


@pytest.mark.parametrize("seed", range(5))
def test_given_gda_has_scipys_densities(seed):
    random = np.random.default_rng(seed)
    means = {label: random.normal(size=3) for label in "ab"}
    roots = {label: random.normal(size=(3, 3)) for label in "ab"}
    covariances = {label: root @ root.T for label, root in roots.items()}
    x = random.normal(size=3)
    for given in (covariances, covariances["a"]):
        model = GDA.given({"a": 0.3, "b": 0.7}, columns=[*"uvw"], means=means, covariances=given)
        own = given["b"] if isinstance(given, dict) else given
        expected = np.log(0.7) + multivariate_normal(means["b"], own).logpdf(x)
        answer = model.explain(dict(zip("uvw", x, strict=True)))
        assert answer.log_joint["b"] == pytest.approx(expected)


def test_a_fitted_model_takes_another_prior():
    rows = pd.DataFrame({"x": list("uuuv"), "y": list("aaab")})
    uniform = NaiveBayes.fit(rows, alpha=1, smooth_prior=True, prior="uniform")
    assert uniform.explain({"x": "u"}).joint == {"a": F(1, 2) * F(4, 5), "b": F(1, 2) * F(1, 3)}
    given = NaiveBayes.fit(rows, prior={"b": "90%", "a": 0.1})
    assert given.explain({}).posterior == {"a": F(1, 10), "b": F(9, 10)}


@pytest.mark.parametrize(
    ("prior", "arguments", "said"),
    [
        ({"a": 0.5, "b": 0.4}, {}, "0.9, which is 0.1 too little"),
        ({"a": 1.5, "b": -0.5}, {}, "between 0 and 1"),
        ({"a": 1}, {}, "from 2 to"),
        ([0.5, 0.5], {}, "dictionary"),
        ({1: 0.5, "1": 0.5}, {}, "repeated"),
        (EVEN, {"tables": {"x": {"a": {"u": 1}}}}, "one entry for each class"),
        (EVEN, {"tables": {"x": {"a": {"u": 0.7, "v": 0.7}, "b": {"u": 1}}}}, "0.4 too much"),
        (EVEN, {"tables": {"x": {"a": {"u": "often"}, "b": {"u": 1}}}}, "not a probability"),
        (EVEN, {"tables": {"x": {"a": {}, "b": {}}}}, "no values"),
        (EVEN, {"gaussians": {"x": {"a": (0, 0), "b": (0, 1)}}}, "above 0"),
        (EVEN, {"gaussians": {"x": {"a": 3, "b": (0, 1)}}}, "Give 2 numbers"),
    ],
)
def test_bad_probabilities_are_named(prior, arguments, said):
    with pytest.raises(InputError, match=said):
        NaiveBayes.given(prior, **arguments)


@pytest.mark.parametrize(
    ("covariance", "said"),
    [
        ([[1, 2], [2, 1]], "not positive definite"),
        ([[1, 1], [1, 1]], "not positive definite"),
        ([[1, 0.5], [0, 1]], "symmetric"),
        ([[-1, 0], [0, 1]], "above 0"),
        ([[1, 0], [0]], "2 × 2"),
        ([[1, None], [None, 1]], "not a number"),
    ],
)
def test_a_bad_covariance_is_named(covariance, said):
    with pytest.raises(InputError, match=said):
        GDA.given(
            EVEN, columns=["u", "v"], means={"a": [0, 0], "b": [1, 1]}, covariances=covariance
        )
