"""`bayes-explorer TRAIN --predict NEW`, as a script would call it."""

import io
import os
import stat
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from explorer import cli
from explorer.batch import predicting
from explorer.bundled import ROOT
from explorer.lesson import Lesson
from explorer.models.core.options import Options
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.storage.lesson_files import to_file
from explorer.tables.steps import RenameColumn, Respell, take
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


def test_reasons_name_the_factors_that_counted_most(command):
    _, found, _ = command(LESSON, "--predict", "new.csv", "--reasons", **{"new.csv": QUERY})
    # At α = 1, class 0 against class 1 is 4/8 to 2/8 for one column, and 3/8 to 2/8 for the other.
    assert [found["reason 1"][0], found["reason 2"][0]] == ["特征2 = 80 (×2)", "特征1 = 2 (×1.5)"]
    assert pd.isna(found["reason 3"][0])


def test_gda_agrees_with_scikit_learn(command):
    _, found, said = command(IRIS, "--predict", IRIS, "--model", "gda")
    x, y = found.iloc[:, :4], found.iloc[:, 4]
    assert (found["prediction"] == LinearDiscriminantAnalysis().fit(x, y).predict(x)).all()
    assert "Right on 147 of the 150" in said


@pytest.mark.parametrize(
    ("model", "solves"),
    [("naive_bayes", False), ("tan", True), ("aode", True), ("weighted", True)],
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


def test_a_lessons_fixes_reach_the_new_rows(command):
    rows = "".join(f"{n}.5 kg,{'Yes' if n < 5 else 'No'},{'pq'[n >= 5]}\n" for n in range(10))
    lesson = uploaded("mine.csv", f"mass,member,y\n{rows}1.25 kg,Y,p\n".encode())
    data = take(lesson.data, Respell("member", (("Y", "Yes"),)))
    model = saved(replace(lesson, data=take(data, RenameColumn("member", "club"))))
    new = "mass,member\n,Y\n9.5 kg,\n0.5 kg,\n"
    _, found, _ = command("model", "--predict", "new", model=model, new=new)
    assert found["prediction"].tolist() == ["p", "q", "p"]
    assert found["p(p)"][0] == round(147 / 167, 6)  # 6/11 × 7/8 against 5/11 × 1/7
    assert found["mass"][1] == "9.5 kg"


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
        ([LESSON, "--predict", "new", "--kind", "特征1=colour"], "category"),
        ([LESSON, "--predict", "new", "--kind", "z=number"], "no column “z”"),
        ([LESSON, "--predict", "new", "--sheet", "Data"], "--sheet is for a workbook"),
        ([LESSON, "--predict", "new", "--encoding", "klingon"], "klingon"),
        ([LESSON, "--predict", "new", "--read", "header_line=two"], "write NAME=VALUE"),
        ([LESSON, "--read-new", "header=true"], "go with --predict"),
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


WALKS = "sky,walk\nsun,yes\nsun,yes\nrain,no\nrain,no\n"  # at α = 1, 3/4 against 1/4
TO_FILE = ("train", "--predict", "new", "--output", "out.csv")


def test_the_report_names_the_flag_that_reverses_a_guess(command):
    rows = "id,sky,y\n" + "".join(f"{n},sun,{'pq'[n > 10]}\n" for n in range(1, 21))
    _, ignored, said = command("rows", "--predict", "rows", rows=rows)
    assert "--kind id=number" in said
    assert ignored["prediction"].isna().all()
    _, used, said = command("rows", "--predict", "rows", "--kind", "id=number")
    assert "ignored" not in said
    assert used["prediction"].equals(used["y"])


def test_a_clean_file_gets_only_the_summary(command):
    said = command("rows", "--predict", "rows", "--target", "walk", rows=WALKS)[2]
    assert said.count("\n") == 1


def test_encoding_is_for_both_files(command, tmp_path):
    (tmp_path / "rows").write_bytes(WALKS.replace("sun", "солнце").encode("koi8-r"))
    _, found, said = command("rows", "--predict", "rows", "--encoding", "koi8-r")
    assert found["sky"][0] == "солнце"
    assert "guessed" not in said


def test_sheet_is_for_the_file_that_has_it(command, tmp_path):
    summer = pd.read_csv(io.StringIO(WALKS))
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        summer.to_excel(book, sheet_name="Summer", index=False)
        winter = summer.assign(walk=["no", "no", "yes", "yes"])
        winter.to_excel(book, sheet_name="Winter", index=False)
    found = command("book.xlsx", "--predict", "new", "--sheet", "Winter", new="sky\nsun\n")[1]
    assert found["prediction"].tolist() == ["no"]


def test_read_and_read_new_are_each_for_one_file(command):
    flags = ["--read", "last_line=4", "--read-new", "last_line=2"]
    found = command("rows", "--predict", "rows", *flags, rows=WALKS)[1]
    assert found["p(yes)"].tolist() == [round(9 / 11, 6)]  # 2/3 × 3/4 against 1/3 × 1/3


@pytest.mark.parametrize(
    ("new", "row"),
    [
        ("sky;t\nsun;-39,5\n", "sun;-39,5;yes;0,25;0,75"),
        ("sky;t\nsun;-39.5\n", "sun;-39.5;yes;0.25;0.75"),
        ("sky;t\nsun;01.02.2024\n", "sun;01.02.2024;yes;0,25;0,75"),
        ("sky;t;n\nsun;0,5;1.234\n", "sun;0,5;1.234;yes;0,25;0,75"),
        ("sky\tt\nsun\t39,5\n", "sun\t39,5\tyes\t0,25\t0,75"),
    ],
)
def test_predictions_are_written_as_the_new_file_is(command, tmp_path, new, row):
    assert "apostrophe" not in command(*TO_FILE, train=WALKS, new=new)[2]
    assert (tmp_path / "out.csv").read_text("utf-8").splitlines()[1] == row


def test_an_apostrophe_is_announced(command):
    new = "sky,phone\nsun,+49 170 1234500\n"
    _, found, said = command("train", "--predict", "new", train=WALKS, new=new)
    assert found["phone"][0] == "'+49 170 1234500"
    assert "‘+49 170 1234500’ are saved with an apostrophe" in said


@pytest.mark.parametrize(
    ("fault", "status"), [(OSError(28, "No space left on device"), 2), (KeyboardInterrupt(), 130)]
)
def test_a_failure_leaves_the_earlier_output(command, tmp_path, monkeypatch, fault, status):
    def pieces(*arguments):
        yield "sky\r\n"
        raise fault

    monkeypatch.setattr(predicting, "csv_pieces", pieces)
    files = {"train": WALKS, "new": WALKS, "out.csv": "earlier"}
    assert command(*TO_FILE, **files)[0] == status
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == files


def test_a_link_and_its_targets_permissions_stay(command, tmp_path):
    target = tmp_path / "target.csv"
    target.touch(0o600)
    (tmp_path / "out.csv").symlink_to(target)
    command(*TO_FILE, train=WALKS, new=WALKS)
    assert (tmp_path / "out.csv").is_symlink()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    assert len(pd.read_csv(target)) == 4


def test_the_output_may_be_a_pipe(command, tmp_path):
    os.mkfifo(tmp_path / "out.csv")
    with os.fdopen(os.open(tmp_path / "out.csv", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        command(*TO_FILE, train=WALKS, new=WALKS)
        assert len(pd.read_csv(pipe)) == 4


def test_the_output_may_be_standard_output_by_name(command):
    assert len(command("rows", "--predict", "rows", "--output", "/dev/stdout", rows=WALKS)[1]) == 4


def test_a_full_disk_under_standard_output_gives_a_message(tmp_path):
    limit = "import resource as r, explorer.cli as c; r.setrlimit(r.RLIMIT_FSIZE, (99, 99))"
    arguments = [sys.executable, "-B", "-c", f"{limit}; c.main()", IRIS, "--predict", IRIS]
    with (tmp_path / "out.csv").open("w") as output:
        done = subprocess.run(arguments, stdout=output, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert "Standard output cannot be written" in done.stderr
    assert "Traceback" not in done.stderr
