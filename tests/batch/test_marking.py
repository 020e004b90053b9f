"""`bayes-explorer COURSE --mark` gives the CSV of Results, and explains what it leaves out."""

import os
import sys
from pathlib import Path

import pytest

from explorer import cli
from explorer.lesson import Lesson
from explorer.lesson.gradebook import gradebook
from explorer.storage import courses
from explorer.tables.files.writing import to_csv
from explorer.ui.course import drafting, results
from explorer.ui.session import Session
from tests.classes import zipped
from tests.storage.test_courses import COURSE, HAND_IN

NUMBERED = HAND_IN.replace(b'"version": 1', b'"version": 2, "student_number": "007"')
FILES = {
    "张三_1_assignsubmission_file_/x.json": NUMBERED.replace(b"Student A", "张三".encode()),
    "A_2_assignsubmission_file_/mine.zip": zipped({"x.json": HAND_IN}),
    "A_2_assignsubmission_file_/scan.pdf": b"%PDF",
    "a_LATE_2_3_x.json": HAND_IN.replace(b"2/2", b"3/4"),
    "b_4_5_x.json": HAND_IN.replace(b'"walks"', b'"rides"').replace(b"Walks", rb"\u001b[2J"),
}


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Run the command in a folder that has the course and the class. Return status and output."""
    monkeypatch.chdir(tmp_path)
    files = {"walks.json": COURSE, "class.zip": zipped(FILES), "none/scan.pdf": b"%PDF"}
    files["talk.json"] = COURSE.replace(b'"is_set": true', b'"is_set": false')
    for name, content in (files | {f"class/{name}": data for name, data in FILES.items()}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["bayes-explorer", *line.split()])
        try:
            cli.main()
        except SystemExit as stop:
            return stop.code, *capfd.readouterr()
        return 0, *capfd.readouterr()

    return run


@pytest.mark.parametrize("source", ["class.zip", "class"])
def test_a_zip_and_its_folder_give_the_csv_of_results(command, source):
    session = Session(Lesson.opening(), "en")
    drafting.begin(session, course := courses.from_file(COURSE))
    results.add(session, [("class.zip", zipped(FILES))])
    papers, _left_out = session.view(results.Marking).marked(drafting.draft_of(session))
    Path("grades.csv").write_text("earlier")
    status, printed, told = command(f"walks.json --mark {source} --output grades.csv")
    written = Path("grades.csv").read_bytes().decode()
    assert (status, printed, written) == (0, "", to_csv(gradebook(course, papers)))
    assert "张三,007,2,7,2,7," in written and "did not smooth" in written
    for said in [
        "“A_2_assignsubmission_file_/scan.pdf” is left out. It is not a hand-in",
        "“b_4_5_x.json” is left out. It answers another course, “\ufffd[2J”",
        "2 different files are from “Student A”",
        "Hand-ins marked: 3. Files left out: 2.",
    ]:
        assert said in told
    assert command(f"walks.json --mark {source}")[1] == written.removeprefix("\ufeff")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--mark class.zip", "name the course file"),
        ("walks.json --mark class.zip --predict new.csv", "--mark takes only"),
        ("walks.json --mark class.zip --sheet 1", "--mark takes only"),
        ("class.zip --mark walks.json", "“class.zip” is not a course"),
        ("talk.json --mark class.zip", "No step of “talk.json” is a question"),
        ("walks.json --mark absent.zip", "“absent.zip” cannot be opened"),
        ("walks.json --mark none", "“none” has no hand-in"),
        ("walks.json --mark class.zip --output walks.json", "one of the files to read"),
        ("walks.json --mark class.zip --output class.zip", "one of the files to read"),
        ("walks.json --mark class --output grades.xlsx", "“grades.csv”"),
    ],
)
def test_bad_input_is_a_message_and_leaves_the_output_alone(command, line, said):
    Path("grades.csv").write_text("earlier")
    status, printed, told = command(f"--output grades.csv {line}")
    assert (status, printed, Path("grades.csv").read_text()) == (2, "", "earlier")
    assert said in told


def test_a_folder_may_hold_a_pipe_a_broken_link_and_a_loop_but_not_too_many_files(command):
    os.mkfifo("class/pipe")
    Path("class/broken").symlink_to("absent")
    Path("class/loop").symlink_to(".")
    assert "Hand-ins marked: 3. Files left out: 4." in command("walks.json --mark class")[2]
    for j in range(5000):
        Path(f"none/{j}").touch()
    assert "more than 5,000 files" in command("walks.json --mark none")[2]
