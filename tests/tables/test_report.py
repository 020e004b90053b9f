"""No guess changes an answer unseen: each is in the report, and can be reversed."""

import subprocess
import sys
import warnings
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import InputError, NaiveBayes, read_table
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat
from explorer.tables.report import report
from tests.lessons import uploaded
from tests.shown import Shown

CLEAN = "sky,temp,class\nsun,21.5,yes\nrain,12.5,no\nsun,19.5,yes\nrain,15.5,no\nsun,11.0,no\n"
HEADER, *ROWS = CLEAN.splitlines()


def heard(content, **arguments):
    """The table that a program reads, its model, and every line that it is told."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        table = read_table(content.encode(), **arguments)
        model = NaiveBayes.fit(table, alpha=1)
    return table, model, [line for warning in caught for line in str(warning.message).split("\n")]


def column(name, cells):
    rows = (f"{'uv'[i % 3 == 0]},{cell},{'pq'[i % 2]}" for i, cell in enumerate(cells))
    return "\n".join([f"sky,{name},class", *rows])


def test_a_clean_file_gets_no_word_and_one_calm_line():
    assert heard(CLEAN)[2] == []
    page = Shown.of("", uploaded("mine.csv", CLEAN.encode()))
    assert page.actions("checkup") == [["details"]]
    assert "<select" not in page.components["checkup"]["html"]


@pytest.mark.parametrize(
    ("lines", "quoted", "reversal", "rows"),
    [
        ([HEADER, *ROWS, "Total,80,"], "‘Total’, ‘80’", {"keep_lines": [7]}, 6),
        ([HEADER, *ROWS, "Mean,16,"], "‘Mean’, ‘16’", {"keep_lines": [7]}, 6),
        ([HEADER, *ROWS[:2], HEADER, *ROWS[2:]], "‘sky’, ‘temp’", {"keep_lines": [4]}, 6),
        ([HEADER, ",°C,", *ROWS], "‘°C’", {"keep_lines": [2]}, 6),
        ([HEADER, *ROWS, "", "Source: my diary"], "‘Source: my diary’", {"keep_lines": [8]}, 6),
        (["Diary,of,", HEADER, *ROWS], "‘Diary, of’", {"header_line": 1}, None),
    ],
)
def test_a_line_that_is_left_out_is_quoted_and_can_be_put_back(lines, quoted, reversal, rows):
    content = "\n".join(lines)
    table, _, [said] = heard(content)
    [(name, value)] = reversal.items()
    assert table["temp"].tolist() == [21.5, 12.5, 19.5, 15.5, 11]
    assert quoted in said and said.endswith(f"{name}={value}")
    page = Shown.of("", uploaded("mine.csv", content.encode()))
    assert len(page.session.lesson.data.table) == 5 and "left out" in page.text
    [button] = [a for a in page.click("checkup", ["details"]).actions("checkup") if a[0] == "fix"]
    in_app = page.click("checkup", button).session.lesson.data.table
    with warnings.catch_warnings(action="ignore"):
        restored = read_table(content.encode(), **reversal)
    assert (len(in_app), list(in_app.columns)) == (len(restored), list(restored.columns))
    assert len(restored) == rows if rows else list(restored.columns) != list(table.columns)


@pytest.mark.parametrize("last", ["**,,yes", "#t1,,yes", "*,20.5,no", "Total,17.5,yes"])
def test_a_last_row_that_has_a_class_is_a_row(last):
    assert len(heard(f"{CLEAN}{last}\n")[0]) == 6


def test_a_row_that_was_cut_off_stays_and_is_quoted():
    content = "id,shop,buy\np1,x,no\np2,y,yes\np3,x,no\np4"
    table, _, said = heard(content)
    assert len(table) == 4 and "‘p4’" in said[0] and said[0].endswith("last_line=4")
    assert len(heard(content, last_line=4)[0]) == 3
    with pytest.raises(InputError, match=r"Line 5 has too few cells.*‘p4’, ‘y’"):
        read_table(f"{content},y".encode())


def test_the_header_and_the_end_can_be_any_line_of_a_long_file():
    rows = [f"{n},{'pq'[n % 2]}" for n in range(400_000)]
    content = "\n".join(["a,b", *rows[:100], "n,class", *rows[100:]]).encode()
    reading = read(content, FileFormat(header_line=102, last_line=300_002))
    assert list(reading.table.columns) == ["n", "class"]
    assert np.array_equal(reading.table["n"].numbers, np.arange(100, 300_000))
    assert np.array_equal(reading.lines, np.arange(103, 300_003))


@pytest.mark.parametrize("values", ["01", ("no", "yes")])
def test_any_table_can_be_turned(values):
    lines = {"A": [1, 1, 0, 0, 1, 0], "B": [1, 0, 1, 0, 0, 0], "class": [1, 1, 1, 0, 0, 0]}
    content = "\n".join(",".join([name, *(values[v] for v in row)]) for name, row in lines.items())
    with pytest.warns(UserWarning, match="to be transposed.*transpose=True"):
        read_table(content.encode())
    page = Shown.of("", uploaded("mine.csv", content.encode())).click("checkup", ["swap"])
    for table in (read_table(content.encode(), transpose=True), page.session.lesson.data.table):
        # 1/2 × 2/3 × 1/3 against 1/2 × 1/3 × 3/3.
        answer = NaiveBayes.fit(table).explain({"A": values[1], "B": values[0]})
        assert answer.joint == {values[1]: F(1, 9), values[0]: F(1, 6)}


@pytest.mark.parametrize(
    "wrong", [{"header_line": 0}, {"keep_lines": ["7"]}, {"header": 2}, {"header_line": 99}]
)
def test_a_wrong_control_gets_a_message(wrong):
    with pytest.raises(InputError, match=r"line|header"):
        read_table(CLEAN.encode(), **wrong)


SPREAD = [12, 7, 3, 25, 9, 14, 2, 31, 18, 5, 22, 40]


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("Cost_INR", [50 * n for n in SPREAD], "number"),
        ("heat index", SPREAD, "number"),
        ("NO", SPREAD, "number"),
        ("hPa", [1000 + n for n in (3, 9, 1, 14, 7, 12, 5, 10, 2, 13, 8, 6)], "number"),
        ("odometer", [10_007 + 977 * n + n * n for n in range(40)], "number"),
        ("start", ["06:00", "14:00", "22:00"] * 4, "category"),
        ("fertiliser", ["10-26-26", "14-35-14", "17-17-17"] * 4, "category"),
        ("store_id", [101, 205, 317] * 4, "category"),
        ("grade", ["5", "5-", "4", "4-"] * 3, "category"),
        ("code", ["(1)", "(2)", "(3)"] * 4, "category"),
    ],
)
def test_a_real_feature_is_used_without_a_word(name, cells, kind):
    table, model, said = heard(column(name, cells))
    assert (model.kinds[name], said) == (kind, [])
    assert table[name].astype(str).tolist() == list(map(str, cells))


@pytest.mark.parametrize(
    ("name", "cells", "kind", "words"),
    [
        ("ID", SPREAD, "ignore", "by its name: ‘12’, ‘7’"),
        ("row", [1, 2, 3, 5, 6, 7, 8, 9], "ignore", "a running row number"),
        ("a", [n for n in range(1, 40) if n != 17], "ignore", "a running row number"),
        ("hours", range(1, 13), "number", "may be a row number"),
        ("income", [f"{10 * n}K" for n in SPREAD[:8]], "number", "‘120K’, ‘70K’"),
        ("mass", [f"{n} {'kg' if n < 10 else 'g'}" for n in SPREAD], "ignore", "different units"),
        ("rate", ["12%", "0.14", "15%", "0.21"], "ignore", "‘12%’, ‘0.14’"),
        ("price", ["$5.50", "€7.25", "$6.00", "€9.00"], "ignore", "different units"),
        ("version", ["1.1", "1.10", "1.2"] * 4, "category", "‘1.1’, ‘1.10’ are kept apart"),
        ("profit", [f"({n}0)" if n < 6 else 10 * n for n in SPREAD], "number", "negative numbers"),
    ],
)
def test_a_column_that_is_left_out_or_changed_is_reported_once(name, cells, kind, words):
    _, model, [said] = heard(column(name, cells))
    assert model.kinds[name] == kind and said.startswith(f"Column {name}: ") and words in said


def test_versions_are_counted_apart():
    model = heard(column("version", ["1.1", "1.10", "1.1", "1.10", "1.2", "1.2"]))[1]
    assert model.explain({"version": "1.10"}).posterior == {"p": F(1, 4), "q": F(3, 4)}


@pytest.mark.parametrize(
    "cells", [["12%", "15", "11%", "19"], ["$5.50", "(7.25)", "6.00", "9.00-"]]
)
def test_signs_that_agree_are_read_in_silence(cells):
    table, _, said = heard(column("a", cells))
    assert table["a"].abs().tolist() in ([12, 15, 11, 19], [5.5, 7.25, 6, 9]) and said == []


def test_the_same_doubt_about_many_columns_is_said_and_fixed_once():
    ages = [34.5, 51, 27, 68, 999, 45, 999, 39]
    frame = pd.DataFrame({f"q{j}": ages for j in range(15)}).assign(y=list("pq") * 4)
    content = frame.to_csv(index=False)
    [said] = heard(content)[2]
    assert said.startswith("Columns q0, q1, q2,") and "‘999’" in said
    data = uploaded("mine.csv", content.encode()).data
    [finding] = report(data)
    assert [finding.change(data).missing(name) for name in frame.columns[:-1]] == [2] * 15


@pytest.mark.parametrize(
    ("header", "target", "rival"),
    [
        ("sky,wind,walk", "walk", "sky"),
        ("Class,Sex,Survived", "Survived", "Class"),
        ("sky,wind,label", "label", None),
        ("class,wind,sky", "class", None),
    ],
)
def test_position_alone_never_settles_the_class(header, target, rival):
    _, model, said = heard(f"{header}\n" + "a,u,p\nb,v,q\nc,u,p\na,v,p\nb,u,q\nc,v,q\n")
    assert model.target == target
    assert [f"“{rival}”" in line for line in said] == ([True] if rival else [])


@pytest.mark.slow
def test_the_app_the_api_and_the_command_print_one_report(tmp_path):
    rows = [f"{n},{row}" for n, row in enumerate(ROWS, 1)]
    content = "\n".join(["My diary", f"id,{HEADER}", *rows, "Total,,80,"])
    (tmp_path / "a.csv").write_text(content)
    (tmp_path / "b.csv").write_text(CLEAN)
    command = [
        sys.executable,
        "-m",
        "explorer",
        tmp_path / "a.csv",
        "--predict",
        tmp_path / "b.csv",
    ]
    *printed, _summary = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    page = Shown.of("", uploaded("a.csv", content.encode())).click("checkup", ["details"])
    findings, said = report(page.session.lesson.data), heard(content)[2]
    assert [finding.topic for finding in findings] == ["titles", "total_rows", "ignored"]
    for finding, in_api, in_command in zip(findings, said, printed, strict=True):
        assert all(finding.text in text for text in (in_api, in_command, page.text))


NAMES = ["size", "Price_INR", "NO", "index", "id", "C#4", "Total", "date", "note", "城市", "n a"]
WORDS = [
    "Total",
    "Subtotal",
    "Mean",
    "**",
    "#t1",
    "5-",
    "(1)",
    "08:00",
    "A-",
    "a,b",
    'say "x"',
    "是",
]


@st.composite
def clean_tables(draw):
    rows = draw(st.integers(6, 40))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    words = draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=3, unique=True))
    kinds = {
        "whole": lambda: random.integers(0, 10 ** random.integers(1, 7), rows),
        "sorted": lambda: np.sort(random.integers(0, 10**5, rows)),
        "count": lambda: np.arange(rows) + random.integers(0, 3),
        "decimal": lambda: random.normal(50, 30, rows).round(2),
        "words": lambda: random.permutation(np.resize([*words, "plain"], rows)),
        "codes": lambda: [f"k{n}" for n in random.permutation(rows)],
    }
    names = draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=5, unique=True))
    frame = pd.DataFrame({name: kinds[draw(st.sampled_from(list(kinds)))]() for name in names})
    frame["temp"] = kinds["decimal"]()
    frame["class"] = random.permutation(np.resize(["yes", "no"], rows))
    return frame, draw(st.sampled_from(",;\t"))


@settings(max_examples=150)
@given(clean_tables())
def test_a_clean_table_comes_back_whole_and_what_the_model_leaves_out_is_reported(drawn):
    frame, separator = drawn
    table, model, said = heard(frame.to_csv(index=False, sep=separator))
    pd.testing.assert_frame_equal(table, frame, check_dtype=False)
    named = [
        line.partition(": ")[0].partition(" ")[2].split(", ") for line in said if "ignored" in line
    ]
    assert sorted(name for names in named for name in names) == sorted(
        name for name, kind in model.kinds.items() if kind == "ignore"
    )
