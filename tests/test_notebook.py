import html
import re

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

from explorer import AODE, GDA, TAN, NaiveBayes
from explorer.bundled import ROOT


def words(markup):
    return html.unescape(re.sub("<style>.*</style>|<[^>]+>", "", markup, flags=re.DOTALL))


def test_a_real_kernel_shows_the_tables_and_the_working():
    cells = [
        "from explorer import NaiveBayes, read_table\n"
        "model = NaiveBayes.fit(read_table('data/lesson.csv'))\nmodel",
        "model.explain({'特征1': 2, '特征2': 80})",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in cells])
    NotebookClient(notebook, timeout=120).execute(cwd=ROOT)
    model, answer = (words(cell.outputs[-1].data["text/html"]) for cell in notebook.cells)
    assert "p(特征2 | y)" in model and "3/5" in model
    assert "5/10 × 2/5 × 3/5 = 0.12" in answer and "85.7%" in answer


@pytest.mark.parametrize("kind", [NaiveBayes, GDA, TAN, AODE])
@pytest.mark.parametrize("key", ["penguins", "breast_cancer"])
def test_every_model_and_its_answer_can_be_shown(sample, kind, key):
    table = sample(key)
    model = kind.fit(table, target="species" if key == "penguins" else "diagnosis")
    answer = model.explain(table.iloc[0])
    assert all(label in words(model._repr_html_()) for label in model.classes)
    assert f"y={answer.best[0]}" in words(answer._repr_html_())


def test_given_models_and_texts_can_be_shown(sample):
    given = NaiveBayes.given({"a": 0.25, "b": 0.75}, tables={"t": {"a": {"+": 1}, "b": {"+": 0.5}}})
    assert "40.0%" in words(given.explain({"t": "+"})._repr_html_())
    assert "p(t | y)" in words(given._repr_html_())
    assert "p(y)" in words(NaiveBayes.fit(sample("china"))._repr_html_())


def test_users_text_stays_text():
    model = NaiveBayes.fit(pd.DataFrame({"<i>": ["<u>", "$v$"], "y": ["<s>", "$q$"]}), target="y")
    shown = model._repr_html_() + model.explain({"<i>": "<u>"})._repr_html_()
    assert "&lt;u&gt;" in shown and not re.search("<[ius]>", shown)
    assert shown.count("mathjax_ignore") == 2
