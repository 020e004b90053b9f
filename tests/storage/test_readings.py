"""The keys under which the browser stores how a file was read. They never change."""

import json
from dataclasses import fields, replace

from explorer.lesson.sheets import SheetWork
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.storage import readings
from explorer.tables import steps
from explorer.tables.files.records import FileFormat
from tests.lessons import uploaded

FORMAT = {
    "sheet": "May",
    "encoding": "gbk",
    "separator": ";",
    "decimal": ",",
    "header": False,
    "header_line": 2,
    "last_line": 9,
    "keep_lines": [4],
    "keep_columns": True,
    "keep_units": True,
    "transpose": True,
    "language": "zh",
}
ASKED = FileFormat("May", "gbk", ";", ",", False, 2, 9, (4,), True, True, True, "zh")
ROW = {"label": 3, "number": 4}
EDITS = {
    steps.Respell("a", (("Y", "Yes"),)): ["respell", {"column": "a", "spellings": [["Y", "Yes"]]}],
    steps.EmptyStrays("a"): ["empty", {"column": "a"}],
    steps.Logarithm("a"): ["logarithm", {"column": "a"}],
    steps.MergeCase("a", True): ["case", {"column": "a", "merge": True}],
    steps.RenameColumn("a", "b"): ["rename", {"column": "a", "name": "b"}],
    steps.DropColumn("a"): ["drop", {"column": "a"}],
    steps.AddColumn(at_end=True): ["add", {"at_end": True}],
    steps.WriteCells("a", steps.Row(3, 4), (("x",),)): [
        "write",
        {"column": "a", "row": ROW, "block": [["x"]]},
    ],
    steps.DeleteRow(None, steps.Row(3, 4)): ["delete", {"row": ROW}],
}
SHEET = {
    "asked": FORMAT,
    "steps": list(EDITS.values()),
    "choices": {"y": "class"},
    "dismissed": ["header"],
    "query": {"a": "x"},
    "losses": {"actions": [{"name": "wait", "costs": {"p": "1"}}]},
}
LOSSES = TypedLosses((TypedAction("wait", {"p": "1"}),))
WORK = SheetWork(ASKED, tuple(EDITS), {"y": "class"}, ("header",), {"a": "x"}, LOSSES)


def test_a_sheets_work_is_written_and_read_under_fixed_keys():
    lesson = uploaded("mine.csv", b"a,y\nx,p\nz,q\n")
    state = json.loads(
        json.dumps(readings.to_state(replace(lesson, other_sheets={"May": WORK}), ""))
    )
    assert state["sheets"] == {"May": SHEET}
    restored = readings.with_file(lesson, state, lambda *_: lesson.data)
    assert restored.other_sheets == {"May": WORK}


def test_every_kind_of_edit_and_every_option_is_stored():
    assert set(map(type, EDITS)) == set(steps.TableStep.__subclasses__())
    assert len(FORMAT) == len(fields(FileFormat))
