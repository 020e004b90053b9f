"""Weights, word columns, declared values and a chosen prior, through every page that fits."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from explorer import InputError, NaiveBayes
from explorer.lesson import Lesson
from explorer.lesson.practice import PracticeSettings
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.options import Options
from explorer.storage.lessons import from_state, to_state
from explorer.tables.counts import weight_offers, word_offer
from explorer.tables.pasting import pasted
from explorer.tables.steps import Row, WriteCells, take
from explorer.teaching.conventions import explanations, of_table
from explorer.teaching.entry import Entry
from explorer.ui.naive_bayes import editor
from explorer.ui.naive_bayes.figures.script import script
from explorer.ui.session import Session
from tests.counts import EMPLOYEES, REVIEWS
from tests.evaluating import cross_validate
from tests.lessons import uploaded

QUERY = {"department": "systems", "age": "26-30", "salary": "46K-50K"}
TYPED = {"prior": "typed", "typed_prior": (("0", "10%"),)}


def opened(text):
    return uploaded("mine.csv", text.encode())


def weighted(text=EMPLOYEES):
    return replace(opened(text).with_role("count", "weight"), query=QUERY)


def copied(text=EMPLOYEES):
    header, *rows = (line.rsplit(",", 1) for line in text.splitlines())
    lines = [header[0], *(row for row, count in rows for _ in range(int(count)))]
    return replace(opened("\n".join(lines)), query=QUERY)


def joint(lesson):
    return Session(lesson, "en").model().explain(lesson.query).joint


def offered(data):
    return [issue.key for issue in [*weight_offers(data), *word_offer(data)]]


@pytest.mark.parametrize("name", ["count", "N", "Freq", "人数", "频数（人）", "No. of cases"])
def test_a_column_named_as_a_count_is_offered(name):
    text = EMPLOYEES.replace("count", name)
    assert offered(opened(text).data) == [f"weight {name}"]
    assert offered(pasted(Lesson().with_blank().data, 0, 0, text)) == [f"weight {name}"]


@pytest.mark.parametrize("name", ["weight", "country", "discount"])
def test_no_other_is(name):
    assert not offered(opened(EMPLOYEES.replace("count", name)).data)


def test_the_check_up_mends_hans_table(shown):
    page = shown("naive_bayes.page", opened(EMPLOYEES).asking(QUERY))
    page.click("checkup", ["fix", "weight count"])
    assert "class junior, with a posterior of 95.1%" in page.text
    assert "makes 165 rows" in page.text
    page.click("working", ["factor", "junior", "department"])
    assert "rows of class junior (113)" in page.text
    assert "department = systems (23)" in page.text


def test_a_typed_table_gets_the_offer_too(shown):
    blank = Lesson().with_blank()
    cells = tuple(map(tuple, ["a1p", "b3p", "a2q"]))
    data = take(blank.data, WriteCells("x1", Row.of(blank.data.table, 0), cells))
    page = shown("naive_bayes.page", replace(blank, data=data, query={"x1": "a"}))
    editor.apply(page.session, ["rename", 1, "n"])
    page.run().click("working", ["counts", "fix", "weight n"])
    assert joint(page.session.lesson) == {"p": F(1, 6), "q": F(2, 6)}


def test_a_weight_is_never_the_class_and_is_the_only_one():
    lesson = opened("x,k,z,count\n" + "a,1,p,1\nb,2,q,2\n" * 5).with_role("count", "class")
    lesson = lesson.with_role("k", "weight").with_role("count", "weight")
    assert lesson.data.columns_of("weight") == ["count"]
    assert lesson.data.target != "count"


def test_a_bad_weight_is_named_and_marked(shown):
    page = shown("naive_bayes.page", weighted(EMPLOYEES.replace("junior,20", "junior,-20")))
    assert "Row 4 has the weight “-20”" in page.text
    assert [row["wrong"] for row in page.components["grid"]["rows"][2:5]] == [[], [4], []]


@pytest.mark.parametrize("route", ["independence", "priors", "evaluate"])
def test_other_pages_show_what_they_show_of_copies(shown, route):
    text = EMPLOYEES + "legal,31-35,46K-50K,intern,0\n"
    pages = [shown(f"{route}.page", make(text)) for make in (weighted, copied)]
    drawn = [{k: v.get("html") for k, v in page.components.items()} for page in pages]
    for key in drawn[1].keys() - {"checkup", "class-question"}:
        assert drawn[0][key] == drawn[1][key]


def test_rows_are_fed_to_the_priors_copy_by_copy(shown):
    lessons = [make() for make in (weighted, copied)]
    fed = [replace(own, priors=replace(own.priors, rows=115)) for own in lessons]
    assert shown("priors.page", fed[0]).text == shown("priors.page", fed[1]).text


@pytest.mark.parametrize(("count", "said"), [("2.5", "whole number"), ("1000000000", "at most")])
def test_cross_validation_states_its_limits(count, said):
    data = weighted(EMPLOYEES.replace("junior,20", f"junior,{count}")).data
    with pytest.raises(InputError, match=said):
        cross_validate(data, Options(), 0)


def test_practice_counts_the_weights():
    exercise = PracticeSettings("own", 1).exercise(weighted().data, 1)
    assert exercise.values()["p(y=junior)"] == F(113, 165)
    assert "count" in exercise.table.columns


def test_word_columns_take_one_click(shown):
    query = {"good": "2", "poor": "1", "great": "1"}
    page = shown("naive_bayes.page", opened(REVIEWS).asking(query))
    page.click("checkup", ["fix", "words"])
    assert joint(page.session.lesson) == {"neg": F(891, 417605), "pos": F(1, 270)}
    assert "word by word (multinomial)" in page.text
    page.click("working", ["word", "great"])
    assert "Rows with “great”: 3" in page.text


def test_one_word_column_offers_the_rest_and_a_measurement_offers_none():
    assert offered(opened(REVIEWS).with_role("good", "word").data) == ["words too"]
    assert not offered(opened(REVIEWS.replace("5", "5.5")).data)


def test_a_value_in_no_row_can_be_declared_and_taken_back(shown):
    lesson = replace(Lesson.opening(), options=Options(alpha=1), query={"特征1": "9"})
    values = len(fitted(lesson.data, Options()).counted["特征1"].values)
    page = shown("naive_bayes.page", lesson)
    page.click("working", ["counts", "declare", "特征1", "9"])
    assert joint(page.session.lesson)["0"] == F(1, 2) * F(1, 5 + values + 1)
    assert "never occurs" not in page.text
    editor.apply(page.session, ["rename", 1, "size"])
    assert "counts as a value of “size”" in page.run().text
    page.click("working", ["counts", "withdraw", "size", "9"])
    assert "never occurs" in page.text


def test_values_are_declared_only_for_categories():
    table = Lesson.opening().data.table
    for values in [{"特征1": "9"}, {"y": [2]}, {"none": [1]}]:
        with pytest.raises(InputError):
            NaiveBayes.fit(table, values=values)


def test_a_typed_prior_has_no_rows_and_holds_on_other_pages(shown):
    lesson = replace(Lesson.opening(), options=Options(**TYPED))
    assert joint(lesson) == {"0": F(1, 10) * F(24, 100), "1": F(9, 10) * F(4, 100)}
    page = shown("naive_bayes.page", lesson).click("working", ["factor", "0", None])
    assert "no rows are behind it" in page.text
    assert "90% ×" in shown("independence.page", lesson).text
    assert (
        "p(y) is given"
        in shown("priors.page", lesson).choose("Section", "How the histogram is sampled").text
    )
    [found] = explanations(of_table(lesson.data, lesson.options, lesson.query), Entry.read("6/7"))
    assert found.setting.options.prior == "counted"


def test_a_fold_that_lacks_a_class_shares_the_prior_out():
    data = opened("x,y\na,p\na,p\nb,q\nb,q\nb,r\n").data
    options = Options(1, prior="typed", typed_prior=(("p", "0.1"), ("q", "0.4")))
    first, *_, last = cross_validate(data, options, 0).held_out["nb"].models
    assert [ratio.value for ratio in first.prior.given] == [F(1, 10), F(4, 10), F(5, 10)]
    assert [ratio.value for ratio in last.prior.given] == [F(1, 5), F(4, 5)]


def test_a_prior_that_does_not_sum_to_1_says_where_to_change_it(shown):
    options = Options(prior="typed", typed_prior=(("0", "0.7"), ("1", "0.7")))
    text = shown("naive_bayes.page", replace(Lesson.opening(), options=options)).text
    assert "0.4 too much. Change it under Options" in text


def everything():
    declared = (("department", "legal"),)
    lesson = weighted(EMPLOYEES + "law,31-35,46K-50K,intern,0\n").asking(dict(declared))
    return replace(lesson, options=Options(1, prior="uniform", declared=declared))


def words():
    lesson = opened(REVIEWS)
    data = lesson.data.with_roles(lesson.data.features, "word")
    return replace(lesson, data=data, options=Options(1, text_model="binary"))


@pytest.mark.parametrize("make", [everything, words])
def test_a_stored_lesson_and_the_script_give_the_same_answer(make):
    lesson, names = make(), {}
    assert joint(from_state(to_state(lesson)).lesson) == joint(lesson)
    model = Session(lesson, "en").model()
    exec(script(model, lesson.data.table, lesson.query, lesson.options), names)
    assert names["answer"].joint == joint(lesson)
