import numpy as np
import pandas as pd
import pytest

from explorer.tables import samples
from explorer.tables.matching import in_training_units, with_training_words
from explorer.tables.new_rows import TO_PREDICT, read_to_predict
from explorer.tables.report import report
from explorer.tables.table import Table
from tests.lessons import uploaded

PERCENTS = ["0.1%", "12.5%", "21.3%", "30%", "8%"]
FRACTIONS = ["0.001", "0.125", "0.213", "0.3", "0.08"]
BARE = ["0.1", "12.5", "21.3", "30", "8"]


def matched(data, rows):
    return in_training_units(data, with_training_words(data, rows), np.arange(len(rows)) + 2)


def brought(old, new, name="rate"):
    content = pd.DataFrame({"rate": old, "y": list("ppqqq")}).to_csv(index=False).encode()
    rows, notes = matched(uploaded("mine.csv", content).data, Table.of(pd.DataFrame({name: new})))
    return rows["rate"].numbers.tolist(), notes


@pytest.mark.parametrize(
    ("old", "new", "expected", "noted"),
    [
        (PERCENTS, FRACTIONS, BARE, 1),
        (FRACTIONS, PERCENTS, FRACTIONS, 1),
        (PERCENTS, BARE, BARE, 0),
        (BARE, PERCENTS, BARE, 0),
    ],
)
def test_a_percentage_means_the_same_in_both_files(old, new, expected, noted):
    numbers, notes = brought(old, new)
    assert (numbers, len(notes)) == (list(map(float, expected)), noted)


def test_letter_case_in_a_name_does_not_matter():
    assert brought(BARE, ["8"], name="RATE") == ([8], [])


@pytest.mark.parametrize(
    ("new", "words"),
    [
        (["100", "200", "3"], "Most of “rate” lies outside the training range, 0.1 to 30"),
        (["0.2", "0.125", "0.213", "0.3", "0.18"], "far smaller than in training"),
        (["5", "999", "7"], "Row 3 has 999"),
    ],
)
def test_what_looks_like_another_unit_is_pointed_out(new, words):
    [note] = brought(BARE, new)[1]
    assert words in note


def test_merged_initials_are_merged_in_the_new_rows_too():
    data = uploaded("mine.csv", b"member,y\nYes,No\nY,N\nNo,Yes\nYes,Yes\n").data
    data = next(found for found in report(data) if found.key == "initials member").change(data)
    rows = matched(data, Table.of(pd.DataFrame({"member": ["Y"], "y": ["N"]})))[0]
    assert rows.frame().to_numpy().tolist() == [["Yes", "N"]]


def test_values_below_the_training_range_are_pointed_out(sample):
    iris = sample("iris")
    rows = Table.of(iris.assign(**{"petal width": iris["petal width"] / 100}))
    [note] = matched(samples.load("iris"), rows)[1]
    assert "“petal width” lies outside the training range, 0.1 to 2.5" in note


@pytest.mark.parametrize(("usual_mark", "expected"), [(",", 1150), (".", 1.15), (None, 1.15)])
def test_the_training_file_settles_a_doubtful_decimal_mark(usual_mark, expected):
    reading = read_to_predict(b"mass;kind\n1.150;a\n1.300;b\n", TO_PREDICT, usual_mark)
    assert reading.table["mass"].numbers[0] == expected


def test_a_row_of_units_is_left_out_above_two_rows():
    reading = read_to_predict(b"kind,mass\n,kg\na,3.5\nb,4\n", TO_PREDICT, None)
    assert (len(reading.table), reading.table["mass"].unit) == (2, "kg")


@pytest.mark.parametrize("start", ["0", "", "0.1"])
def test_the_first_rows_alone_do_not_set_a_columns_scale(start):
    cells = [start] * 200 + [str(n) for n in range(5, 55)]
    content = "rate,y\n" + "".join(f"{cell},{'pq'[i % 2]}\n" for i, cell in enumerate(cells))
    new = Table.of(pd.DataFrame({"rate": ["12%"]}))
    rows, notes = matched(uploaded("mine.csv", content.encode()).data, new)
    assert (rows["rate"].numbers.tolist(), notes) == ([12], [])


@pytest.mark.parametrize("start", ["0", ""])
def test_a_percent_sign_counts_however_late_it_comes(start):
    numbers, _ = brought(FRACTIONS, [start] * 200 + ["12%"])
    assert numbers[-1] == 0.12
