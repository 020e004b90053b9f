"""Hand-ins are found in the zips that Moodle and Canvas give, and every other file is explained."""

import struct
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from explorer.storage.hand_in_files import MB, File, collected, hand_ins_among
from tests.classes import zipped
from tests.storage.test_courses import HAND_IN

FLAGS, SIZE = 8, 24  # offsets in a record of a zip's directory


def by(student):
    return HAND_IN.replace(b"Student A", student.encode())


def read(content):
    kept, left_out = collected({}, hand_ins_among([File.of("class.zip", content)]))
    return {name: handed.student for name, handed in kept.items()}, left_out


def with_last_record(content, offset, value):
    start = content.rindex(b"PK\x01\x02") + offset
    return content[:start] + value + content[start + len(value) :]


def claiming(size):
    return with_last_record(zipped({"a.json": HAND_IN}), SIZE, struct.pack("<I", size))


@pytest.mark.parametrize(
    "path",
    [
        "Ada King_12345_assignsubmission_file_/x.json",
        "Ada King_12345_assignsubmission_file_x.json",
        "张三_12345_assignsubmission_file_/作业.json",
        "kingada_LATE_123_456_x-1.json",
        "kingada_123_456_x.txt",
        "../../x.json",
    ],
)
def test_a_hand_in_is_found_under_any_name_and_a_systems_own_files_are_passed_over(path):
    extras = {"folder/": b"", f"__MACOSX/{path}": b"\0", "a/.DS_Store": b"\0", "._x.json": b"\0"}
    assert read(zipped({path: by("Ada"), **extras})) == ({path: "Ada"}, {})


@pytest.mark.parametrize(
    ("name", "encoding"), [("张三", "gbk"), ("王喆", "gbk"), ("张三", "utf-8"), ("Müller", "cp437")]
)
def test_a_name_is_read_though_the_zip_does_not_give_its_encoding(name, encoding):
    raw = name.encode(encoding)
    content = zipped({"Q" * len(raw) + "\\x.json": HAND_IN}, ZIP_STORED)
    assert list(read(content.replace(b"Q" * len(raw), raw))[0]) == [f"{name}/x.json"]


def test_each_other_file_is_left_out_with_its_reason_and_the_rest_are_kept():
    files = {
        "ada/work.ZIP": zipped({"x.json": by("Ada"), "more.zip": zipped({"x.json": by("Z")})}),
        "bo/scan.pdf": b"%PDF" * 200_000,
        "bo/essay.docx": zipped({"word/document.xml": b""}),
        "cy/x.json": by("Cy").replace(b"many", b"MANY"),
        "di/work.zip": zipped({"x.json": by("Di")})[:60],
        "ed/work.zip": zipped({"x.json": by("Ed")}, ZIP_BZIP2),
        "fay/work.zip": claiming(501 * MB),
        "gil/x.json": by("Gil"),
        "gil/y\x1b.json": by("Gil"),
        "hal/x.json": by("Hal"),
    }
    damaged = zipped(files, ZIP_STORED).replace(b"MANY", b"many")
    kept, left_out = read(with_last_record(damaged, FLAGS, b"\x01"))
    assert kept == {"ada/work.ZIP/x.json": "Ada", "gil/x.json": "Gil"}
    reasons = {
        "ada/work.ZIP/more.zip": "inside a student's zip",
        "bo/essay.docx": "not a hand-in",
        "bo/scan.pdf": "not a hand-in",
        "cy/x.json": "damaged",
        "di/work.zip": "cut off",
        "ed/work.zip/x.json": "unusual method",
        "fay/work.zip": "more than 500 MB",
        "gil/y\ufffd.json": "copy of “gil/x.json”",
        "hal/x.json": "password",
    }
    assert list(left_out) == list(reasons)
    assert all(said in left_out[name] for name, said in reasons.items())


def test_the_limits_of_a_zip():
    def many(count):
        return {f"{j}.pdf": b"" for j in range(count)}

    assert len(read(zipped(many(5000)))[1]) == 5000
    assert "more than 5,000 files" in read(zipped(many(5001)))[1]["class.zip"]
    assert "more than 5,000 files" in read(b"PK\x01\x02" * 10**6)[1]["class.zip"]
    assert "more than 5,000 files" in read(zipped({"a.zip": zipped(many(5000))}))[1]["a.zip"]
    assert "more than 500 MB" in read(claiming(500 * MB + 1))[1]["class.zip"]
    assert "not a hand-in" in read(claiming(500 * MB))[1]["a.json"]
    assert "damaged" in read(claiming(10))[1]["a.json"]
    assert "empty" in read(zipped({}))[1]["class.zip"]


def test_a_file_that_is_too_large_is_not_read():
    files = [File(name, 200 * MB + 1, pytest.fail) for name in ("a.zip", "b.json")]
    [(_zip, too_large), (_json, other)] = hand_ins_among(files)
    assert "200 MB" in too_large and "not a hand-in" in other


def test_no_more_than_500_hand_ins_are_kept():
    kept, left_out = read(zipped({f"{j:03}.json": by(f"S{j}") for j in range(501)}))
    assert len(kept) == 500 and "At most 500" in left_out["500.json"]


def test_damage_to_any_byte_of_a_zip_raises_nothing_and_changes_no_name():
    content = zipped({"张三/x.json": HAND_IN})
    for j in range(len(content)):
        for byte in (b"\x00", b"\xff"):
            kept, left_out = read(content[:j] + byte + content[j + 1 :])
            assert list(kept.values()) == ["Student A"] or (left_out and not kept)
