"""`bayes-explorer TRAIN --predict NEW`, as a script would call it."""

import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from explorer import cli
from explorer.bundled import ROOT
from explorer.lesson import Lesson
from explorer.locales import Message
from explorer.models.core.options import Options
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.storage.lesson_files import to_file
from explorer.tables.steps import MendLayout, RenameColumn, Respell, take
from tests.lessons import uploaded

LESSON, IRIS, XOR = (str(ROOT / "data" / f"{key}.csv") for key in ("lesson", "iris", "xor"))
QUERY = "特征1,特征2\n2,80\n"


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Run in a folder of the given files. Return the status, the predictions and the remarks."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys, "argv", ["bayes-explorer", *arguments])
        status = 0
        try:
            cli.main()
        except SystemExit as stop:
            status = stop.code
        out, err = capfd.readouterr()
        return status, pd.read_csv(io.StringIO(out)) if out else None, err

    return run


def saved(lesson):
    return to_file(lesson, "", "en")


def test_it_writes_a_file_with_no_server(tmp_path):
    (tmp_path / "new.csv").write_text(QUERY, encoding="utf-8")
    script = "import sys, explorer.cli as c; c.main(); print('streamlit' in sys.modules)"
    files = ["--predict", tmp_path / "new.csv", "--output", tmp_path / "out.csv"]
    done = subprocess.run([sys.executable, "-c", script, LESSON, *files], capture_output=True)
    assert (done.returncode, done.stdout.strip()) == (0, b"False")
    written = pd.read_csv(tmp_path / "out.csv")
    assert list(written) == ["特征1", "特征2", "prediction", "p(0)", "p(1)"]
    assert written["p(0)"][0] == 0.75  # at α = 1, 3/8 × 4/8 against 2/8 × 2/8


def test_gda_agrees_with_scikit_learn(command):
    _, found, said = command(IRIS, "--predict", IRIS, "--model", "gda")
    x, y = found.iloc[:, :4], found.iloc[:, 4]
    assert (found["prediction"] == LinearDiscriminantAnalysis().fit(x, y).predict(x)).all()
    assert "Right on 147 of the 150" in said


@pytest.mark.parametrize(
    ("model", "solves"), [("naive_bayes", False), ("tan", True), ("aode", True)]
)
def test_only_a_model_of_pairs_solves_xor(command, model, solves):
    _, found, _ = command(XOR, "--predict", XOR, "--model", model)
    assert (found["prediction"] == found.iloc[:, 2]).all() == solves


def test_target_chooses_the_class(command):
    _, found, _ = command(LESSON, "--predict", LESSON, "--target", "特征1")
    assert list(found)[-3:] == ["p(1)", "p(2)", "p(3)"]


def test_a_lesson_brings_its_options_and_losses(command):
    actions = TypedAction("pass", {"0": "0", "1": "7"}), TypedAction("treat", {"0": "1", "1": "0"})
    lesson = replace(Lesson.opening(), losses=TypedLosses(actions))
    _, found, _ = command("model", "--predict", "new", model=saved(lesson), new=QUERY)
    assert found["p(0)"][0] == round(6 / 7, 6)
    assert found["decision"][0] == "treat"  # which risks 6/7, against 7 × 1/7


def test_a_lesson_brings_its_model_unless_another_is_named(command):
    lesson = saved(replace(Lesson.opening("xor"), options=Options(model="tan")))
    assert "TAN predicted" in command("model", "--predict", XOR, model=lesson)[2]
    assert "AODE predicted" in command("model", "--predict", XOR, "--model", "aode")[2]


def test_a_lessons_cures_reach_the_new_rows(command):
    rows = "".join(f"{n}.5 kg,{'Yes' if n < 5 else 'No'},{'pq'[n >= 5]}\n" for n in range(10))
    lesson = uploaded("mine.csv", f"mass,member,y\n{rows}1.25 kg,Y,p\n".encode())
    data = take(lesson.data, MendLayout(None, "units_in_cells", Message("mending the layout")))
    data = take(data, Respell("member", (("Y", "Yes"),)))
    model = saved(replace(lesson, data=take(data, RenameColumn("member", "club"))))
    new = "mass,member\n,Y\n9.5 kg,\n0.5 kg,\n"
    _, found, _ = command("model", "--predict", "new", model=model, new=new)
    assert found["prediction"].tolist() == ["p", "q", "p"]
    assert found["p(p)"][0] == round(147 / 167, 6)  # 6/11 × 7/8 against 5/11 × 1/7
    assert found["mass"][1] == "9.5 kg"


@pytest.mark.parametrize(("model", "told"), [("naive_bayes", True), ("tan", False)])
def test_a_skewed_column_is_a_doubt_only_under_a_bell_curve(command, model, told):
    x = np.random.default_rng(0).lognormal(sigma=2, size=200).round(3)
    table = pd.DataFrame({"x": x, "y": ["p", "q"] * 100}).to_csv(index=False)
    said = command("rows", "--predict", "rows", "--model", model, rows=table)[2]
    assert ("far from bell-shaped" in said) == told


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.csv", "--predict", "new"], "“nowhere.csv” cannot be opened"),
        ([LESSON, "--predict", "new", "--target", "z"], "lesson.csv: There is no column “z”"),
        ([IRIS, "--predict", "new"], "new: The table has none of the model's columns"),
        ([LESSON, "--predict", "new", "--model", "forest"], "invalid choice"),
        ([LESSON, "--predict", "new", "--output", "new"], "one of the files to read"),
        ([LESSON, "--predict", "new", "--output", "out.xlsx"], "Name the output “out.csv”"),
        ([LESSON, "--predict", "new", "--output", "no/out.csv"], "cannot be written"),
        (["cut", "--predict", "new"], "cut off or altered"),
        (["bare", "--predict", "new"], "does not hold its table"),
        ([LESSON, "--output", "out.csv"], "go with --predict"),
        (["--predict", "new"], "to learn from"),
    ],
)
def test_an_error_goes_to_standard_error_and_nothing_is_written(
    command, tmp_path, arguments, cause
):
    files = {"new": QUERY, "cut": '{"version": 2, "tab', "bare": '{"version": 2, "withheld": true}'}
    status, found, said = command(*arguments, **files)
    assert (status, found) == (2, None)
    assert cause in said
    assert "predicted “" not in said
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == files
