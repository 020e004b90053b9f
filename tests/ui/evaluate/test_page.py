import plotly.graph_objects as go
import pytest

from explorer.figures.charts import PENS
from explorer.lesson import Lesson
from explorer.lesson.evaluation import EvaluationSettings
from explorer.tables.samples import catalogue
from tests.lessons import uploaded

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
    for section, words in [
        ("errors", "as fold"),
        ("confidence", "ROC curve"),
        ("columns", "carry the evidence"),
        ("predict", "Rows predicted: 1" if key == "a lone class" else "Every row has a class"),
    ]:
        page.session.change(EvaluationSettings, section=section)
        if section == "errors":
            page.click("confusion", page.actions("confusion")[0])
        assert words in page.run().text
        assert all(go.Figure(figure).data for figure in page.figures)


@pytest.mark.parametrize("model", ["cuts", "tan", "aode", "logistic"])
def test_every_section_under_every_model(shown, model):
    page = shown("evaluate.page", uploaded("a.csv", AWKWARD["a lone class"].encode()))
    page.session.change(EvaluationSettings, model=model, cell=(0, 0))
    assert "multiplies the odds" in page.run().text
    page.session.change(EvaluationSettings, section="confidence")
    assert f"{PENS[model].name} " in page.run().components["trust"]["html"]
    page.session.change(EvaluationSettings, section="predict")
    assert "Rows predicted: 1" in page.run().text
