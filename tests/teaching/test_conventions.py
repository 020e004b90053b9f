"""“Why does my answer differ?”, on the numbers that the books print."""

from dataclasses import replace

import pytest

from benchmarks.chance import chance, results_of
from explorer.lesson import Lesson
from explorer.models.classifiers.choice import MODELS, choosing, chosen_model
from explorer.teaching.conventions import explanations, of_table
from explorer.teaching.entry import Entry


def found(sample, typed, **options):
    lesson = Lesson.opening(sample)
    results = of_table(lesson.data, replace(lesson.options, **options), lesson.query)
    return explanations(results, Entry.read(typed))


@pytest.mark.parametrize(("typed", "label"), [("0.0003", "yes"), ("0.0001", "no")])
def test_mannings_multinomial_numbers_are_ours_to_one_digit(typed, label):
    [result] = found("china", typed)
    assert (result.name, result.departures) == (f"p(x, y={label})", 0)


@pytest.mark.parametrize(("typed", "label"), [("0.005", "yes"), ("0.022", "no")])
def test_mannings_other_numbers_need_the_bernoulli_model(typed, label):
    [result] = found("china", typed)
    assert (result.name, result.setting.options.text_model) == (f"p(x, y={label})", "bernoulli")
    [result] = found("china", typed, text_model="bernoulli")
    assert not result.departures


@pytest.mark.parametrize("alpha", [0, 1])
def test_zhous_number_comes_from_factors_rounded_to_three_places(alpha):
    [result] = found("watermelon", "6.80×10⁻⁵", alpha=alpha)
    book = 0.529 * 0.333 * 0.333 * 0.444 * 0.222 * 0.222 * 0.667 * 1.203 * 0.066
    assert (result.name, result.places) == ("p(x, y=否)", 3)
    assert result.value == pytest.approx(book)
    assert bool(result.setting) == bool(alpha)


@pytest.mark.parametrize("sample", ["iris", "penguins", "watermelon"])
@pytest.mark.parametrize("model", MODELS)
def test_the_first_pages_own_numbers_are_accepted_under_every_model(sample, model):
    lesson = Lesson.opening(sample)
    options = choosing(lesson.options, model)
    answer = chosen_model(lesson.data, options).explain(lesson.query)
    results = of_table(lesson.data, options, lesson.query)
    [best] = answer.best
    for name, value in [
        (f"p(y={best} | x)", answer.posterior[best]),
        (f"p(x, y={best})", answer.joint[best]),
    ]:
        given = explanations(results, Entry.read(f"{float(value):.5g}"))
        assert (name, 0) in [(result.name, result.departures) for result in given]


def test_naive_bayes_number_is_recognised_while_another_model_is_on_show():
    [result] = found("play_tennis", "0.795", model="tan", alpha=0)  # Mitchell's
    assert (result.name, result.setting.options.model) == ("p(y=No | x)", "nb")


def test_two_digits_are_not_put_down_to_a_slip_that_only_rounds_to_them():
    assert found("watermelon", "0.038") == []
    # With no prior, Play Tennis gives No 3/5 × 1/5 × 4/5 × 3/5 = 0.0576.
    assert not any(result.mistakes for result in found("play_tennis", "0.058"))
    assert [result.mistakes for result in found("play_tennis", "0.0576")] == [("no prior",)]


def test_a_bare_zero_is_no_rounding_of_a_small_product():
    """The products are 0.0053 and 0.0206."""
    assert found("play_tennis", "0") == found("play_tennis", "0e999") == []
    assert [result.name for result in found("play_tennis", "0.01")][:1] == ["p(x, y=Yes)"]


@pytest.mark.parametrize("like_products", [False, True])
@pytest.mark.parametrize("sample", ["lesson", "watermelon", "china"])
def test_a_random_number_of_three_digits_is_seldom_diagnosed(sample, like_products):
    assert chance(results_of(sample), 3, like_products, draws=300) < 0.1
