"""Regression pins: a program for the first release, using every public name and argument.

Fractions are by hand. Decimals are what that release gave.
"""

import io
import subprocess
import sys
from fractions import Fraction as F

import numpy as np
import openpyxl
import pandas as pd
import pytest

import explorer
from explorer import GDA, InputError, MarkovChain, NaiveBayes, read_table

WALKS = """ciel;degrés;vent;note;sortie
soleil;21,5;3,5;beau et chaud;oui
soleil;18,5;9,5;beau temps;oui
pluie;16,0;6,0;chaud et humide;oui
nuage;17,5;2,0;beau;oui
pluie;12,5;14,5;froid et humide;non
pluie;9,5;22,0;froid;non
soleil;7,5;19,5;beau et froid;non
""".encode("cp1252")
KINDS = {"ciel": "category", "degrés": "number", "vent": "number", "note": "text"}
QUERY = {"ciel": "soleil", "degrés": 14, "vent": None, "note": "beau et froid"}


@pytest.fixture
def walks():
    return read_table(WALKS, sheet=None, encoding="cp1252", decimal=",")


def test_the_names():
    assert {"GDA", "InputError", "MarkovChain", "NaiveBayes", "read_table"} <= set(explorer.__all__)
    assert issubclass(InputError, ValueError)


def test_read_table(walks, tmp_path):
    assert walks.iloc[0].tolist() == ["soleil", 21.5, 3.5, "beau et chaud", "oui"]
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("Walks")
    for row in [list(walks), *walks.to_numpy().tolist()]:
        sheet.append(row)
    book.save(file)
    path = tmp_path / "walks.xlsx"
    path.write_bytes(file.getvalue())
    for source, chosen in [(path, 1), (str(path), "Walks")]:
        pd.testing.assert_frame_equal(read_table(source, sheet=chosen), walks)


def test_naive_bayes_with_its_defaults(walks):
    model = NaiveBayes.fit(walks[["ciel", "degrés", "sortie"]])
    assert (model.target, model.kinds) == ("sortie", {"ciel": "category", "degrés": "number"})
    answer = model.explain({"ciel": "soleil"})
    assert answer.joint == {"non": F(1, 7), "oui": F(2, 7)}
    assert answer.log_joint["oui"] == pytest.approx(np.log(2 / 7))
    assert answer.posterior == {"non": F(1, 3), "oui": F(2, 3)}
    assert (answer.best, answer.notes) == (("oui",), ())
    assert model.explain(pd.Series({"degrés": 14})).posterior["oui"] == pytest.approx(0.49118773)


def test_naive_bayes_with_every_argument(walks):
    model = NaiveBayes.fit(
        walks,
        target="sortie",
        kinds={**KINDS, "vent": "ignore"},
        alpha=F(1, 2),
        smooth_prior=True,
        variance="n",
        text_model="bernoulli",
    )
    assert model.explain(QUERY).posterior["oui"] == pytest.approx(0.10305426)
    scored = model.predict_proba(pd.DataFrame([QUERY], index=["today"]))
    assert list(scored.columns) == ["non", "oui"]
    assert scored.loc["today", "oui"] == pytest.approx(0.10305426)


def test_gda(walks):
    query = {"degrés": 14, "vent": 12}
    assert GDA.fit(walks).explain(query).posterior["oui"] == pytest.approx(0.53802631)
    model = GDA.fit(walks, target="sortie", kinds=KINDS, shared=False, diagonal=True, variance="n")
    assert (model.target, model.kinds) == ("sortie", KINDS)
    assert model.predict_proba(pd.DataFrame([query]))["oui"].tolist() == pytest.approx([0.39023482])
    assert "leaves out: ciel, note" in model.explain(query).notes[0]


def test_markov_chain():
    chain = MarkovChain.fit(["a", "b", "b", None, "a", "a"], order=1, alpha=1)
    assert chain.transitions.to_numpy().tolist() == [[1 / 2, 1 / 2], [1 / 3, 2 / 3]]
    assert chain.stationary() == {"a": F(2, 5), "b": F(3, 5)}
    assert MarkovChain.fit("aabaabaa", order=2).transitions.loc[("a", "a"), "b"] == 1
    matrix = pd.DataFrame([["1/4", 0.75], [F(1, 2), 0.5]], ["a", "b"], ["a", "b"])
    assert MarkovChain.from_matrix(matrix).stationary() == {"a": F(2, 5), "b": F(3, 5)}


def test_the_commands_flags_are_accepted():
    flags = ["nowhere.csv", "--port", "8599", "--host", "127.0.0.1", "--no-browser"]
    result = subprocess.run([sys.executable, "-m", "explorer", *flags], capture_output=True)
    assert "“nowhere.csv” cannot be opened" in result.stderr.decode()
