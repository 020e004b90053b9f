from dataclasses import replace

import plotly.graph_objects as go
import pytest

from explorer.figures.charts import PENS
from explorer.lesson import Lesson
from explorer.lesson.evaluation import EvaluationSettings
from explorer.models.core.options import Options
from explorer.tables.files.reading import read
from explorer.tables.new_rows import TO_PREDICT, FileToPredict
from explorer.tables.samples import catalogue
from explorer.ui.evaluate.progress import current_results
from tests.lessons import uploaded
from tests.shown import Shown

AWKWARD = {
    "one row each": "a,y\n1.5,p\n2.5,q\n",
    "a lone class": "a,b,y\n" + "1.5,u,p\n2.5,v,q\n3.5,u,p\n" * 20 + "9.5,w,r\n1,u,\n",
    "constant": "a,y\n0.5,p\n0.5,q\n0.5,p\n0.5,q\n",
}


@pytest.mark.parametrize("key", [*catalogue(), *AWKWARD])
def test_every_section(shown, key):
    lesson = Lesson.opening()
    lesson = uploaded("a.csv", AWKWARD[key].encode()) if key in AWKWARD else lesson.with_sample(key)
    page = shown("evaluate.page", lesson)
    assert ("predicted by Naive Bayes: 1" in page.text) == (key == "a lone class")
    is_fitted = key != "one row each"  # whose folds each have one class
    for section, words in [
        ("errors", "had not seen it" if is_fitted else "only one class"),
        ("confidence", "ROC curve" if is_fitted else "only one class"),
        ("columns", "Mutual information"),
        ("losses", "loss"),
        ("figures", "Log loss"),
    ]:
        page.session.change(EvaluationSettings, section=section)
        if section == "errors" and is_fitted:
            page.click("confusion", page.actions("confusion")[0])
        assert words in page.run().text
        assert all(go.Figure(figure).data for figure in page.figures)


@pytest.mark.parametrize("model", ["cuts", "tan", "aode", "weighted", "gda", "logistic"])
def test_one_choice_of_model_serves_the_errors_the_predictions_and_the_first_page(shown, model):
    page = shown("evaluate.page", uploaded("a.csv", AWKWARD["a lone class"].encode()))
    page.click("contest", ["use", model]).click("confusion", ["cell", "0", "0"])
    name = PENS[model].name
    assert "moves the odds" in page.text and f"predicted by {name}: 1" in page.text
    page.session.change(EvaluationSettings, section="confidence")
    assert f"{name} " in page.run().components["trust"]["html"]
    assert "The answer is class" in shown("naive_bayes.page", page.session.lesson).text


def years(rows, flipped=()):
    """Rows in which u means p and v means q, but for those that are flipped."""
    lines = (f"{'uv'[i % 2]},{'pq'[(i + (i in flipped)) % 2]}\n" for i in range(rows))
    return ("a,y\n" + "".join(lines)).encode()


def confusion_of(page):
    return current_results(page.session).scores["nb"].confusion[:, :2].tolist()


def test_the_last_rows_are_judged_by_a_model_of_the_earlier_ones(shown):
    page = shown("evaluate.page", uploaded("a.csv", years(60, flipped=[52, 54, 55])))
    page.session.change(EvaluationSettings, method="last", last_rows=10, cell=(1, 0))
    assert confusion_of(page.run()) == [[3, 1], [2, 4]]
    assert "10 test rows" in page.text and "Row 53, of class q" in page.text
    assert "25/50 × 26/27" in page.text  # of the first 50 rows


def test_a_second_file_is_judged_like_any_other_rows(shown):
    page = shown("evaluate.page", uploaded("a.csv", years(60))).choose("Test by", "Second file")
    assert "Open the second file" in page.text
    file = FileToPredict("b.csv", read(years(6, flipped=[2]) + b"u,r\nv,\n", TO_PREDICT))
    page.session.change(Lesson, to_predict=file)
    assert confusion_of(page.run()) == [[2, 0], [1, 3], [1, 0]]
    assert "Row 3, of class q" in page.click("confusion", ["cell", "1", "0"]).text
    assert "Right on 5 of the 7" in page.text
    page.session.change(Lesson, to_predict=FileToPredict("c.csv", read(b"a\nu\nv\n", TO_PREDICT)))
    assert "needs the column “y”" in page.run().text and "from c.csv" in page.text


@pytest.mark.parametrize(("model", "is_offered"), [("nb", True), ("tan", False)])
def test_a_clearly_better_model_is_offered_beside_the_predictions(shown, model, is_offered):
    rows = "".join(f"{a},{b},{a ^ b}\n" for a in (0, 1) for b in (0, 1)) * 15
    lesson = uploaded("xor.csv", f"a,b,y\n{rows}0,1,\n".encode()).with_role("y", "class")
    page = shown("evaluate.page", lesson).click("contest", ["use", model])
    assert ("was clearly more accurate" in page.text) == is_offered


@pytest.mark.parametrize(("columns", "is_cut"), [(7, False), (8, True)])
def test_a_listing_says_when_it_leaves_out_columns(columns, is_cut):
    header = ",".join([*"abcdefgh"[:columns], "y"])
    rows = ["u," * columns + "p", "v," * columns + "q"] * 3 + ["u," * columns]
    page = Shown.of("evaluate", uploaded("a.csv", "\n".join([header, *rows]).encode()))
    assert ("The first 8 of 9 columns" in page.text) == is_cut


@pytest.mark.parametrize(("model", "is_told"), [("gda", True), ("nb", False)])
def test_the_rows_that_gda_leaves_out_are_counted_beside_its_mistakes(model, is_told):
    lesson = replace(Lesson.opening("penguins"), options=Options(model=model))
    assert ("Rows left out for a missing number: 2" in Shown.of("evaluate", lesson).text) == is_told
