import numpy as np
import pandas as pd
import pytest

from explorer import NaiveBayes, read_table
from explorer.tables.column import Column
from explorer.tables.kinds import guess_kind


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("a", "1 2 1 2 3 3", "category"),
        ("a", "4 9 1 2 3 3", "number"),
        ("a", "0.5 1.5 0.5 1.5", "number"),
        ("a", "1 2 3 4 5 6", "number"),
        ("No", "1 2 3 4 5 6", "ignore"),
        ("学号", "2301 2307 2311 2302", "ignore"),
        ("customerID", "17 4 99 23", "ignore"),
        ("acid", "17 4 99 23", "number"),
        ("zip", "01234 02110 01234 02110", "category"),
        ("a", "T-1 T-7 T-3 T-9 T-4 T-8", "ignore"),
        ("a", "2024-01-02 2024-01-02 2024-01-03 2024-01-03", "category"),
        ("a", "2024-01-02 2024-01-02 2024-01-03 2024-01-04", "ignore"),
        ("a", "2024年1月2日 2024年1月2日 3/1/24 3-Jan-24", "ignore"),
        ("a", "20240102 20240117 20240230 20240301", "ignore"),
        ("order date", "45296 45297 45333 45366", "ignore"),
        ("a", "1.5 2.5 3.5 4.5 absent absent absent", "number"),
        ("a", "1.5 NA 2.5 - ? #DIV/0!", "number"),
        ("a", "1.5 2.5 3.5 4.5 5.5 oops", "number"),
        ("a", "$1,200 $900 $35 $4", "number"),
        ("a", "<0.5 <0.5 <0.5 <0.5 0.7 1.2", "number"),
        ("a", "<3 <3 4 5 >5 >5", "category"),
        ("a", "5-Jan 10-Jun 5-Jan 10-Jun 5-Jan 10-Jun 5-Jan 21-40", "category"),
        ("a", "? ? ?", "ignore"),
    ],
)
def test_kinds(name, cells, kind):
    assert guess_kind(name, Column(pd.Series(cells.split()))).kind == kind


RANDOM = np.random.default_rng(0)
SCATTERED = RANDOM.choice(np.arange(20_000, 900_000), 60, replace=False)
FAMILIES = ["Okafor", "de la Cruz", "Lindqvist", "Nakamura"]
GIVEN = ["Mrs. Ada Grace", "Mr. Tom", "Dr. Li Wei", "Miss Eva"]


@pytest.mark.parametrize(
    ("name", "cells", "first", "elsewhere"),
    [
        ("a", RANDOM.permutation(150) + 7, "ignore", "ignore"),
        ("a", np.arange(5001, 5013), "number", "number"),
        ("a", np.delete(np.arange(1, 40), [5, 9]), "ignore", "ignore"),
        ("a", np.sort(SCATTERED), "number", "number"),
        ("x1", SCATTERED, "ignore", "number"),
        ("a", SCATTERED + 13_800_000_000, "ignore", "ignore"),
        ("row.names", [4, 9, 11, 30], "ignore", "ignore"),
        ("a", [*SCATTERED, *(f"QX {n}" for n in SCATTERED[:12])], "ignore", "ignore"),
        ("a", [f"{family}, {given}" for family in FAMILIES for given in GIVEN], "ignore", "ignore"),
        ("a", SCATTERED, "number", "number"),
        ("income", np.sort(SCATTERED), "number", "number"),
        ("a", np.sort(SCATTERED) * 100, "number", "number"),
        ("age", np.arange(20, 61), "number", "number"),
        (
            "a",
            [f"The Fall of {family} {n}" for family in FAMILIES for n in "IVX"],
            "text",
            "text",
        ),
        ("a", ["Oslo Rome Oslo Rome Oslo", "Rome Lima Rome Lima"], "text", "text"),
    ],
)
def test_identifiers_need_no_telling_name(name, cells, first, elsewhere):
    column = Column(pd.Series(cells).astype("str"))
    assert guess_kind(name, column, is_first=True).kind == first
    assert guess_kind(name, column).kind == elsewhere


def test_what_a_file_declares_is_not_guessed_again():
    rows = "".join(f"{'pq'[i % 2]},{i + 1},{i % 3},{'uv'[i // 4]}\n" for i in range(8))
    model = NaiveBayes.fit(read_table(f"cD#walk,D#seat,C#floor,D#label\n{rows}".encode()))
    assert model.target == "walk"
    assert model.kinds == {"seat": "category", "floor": "number", "label": "category"}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("Yes yes yes YES No no no", ("no", "yes")),
        ("AA Aa aa Aa", ("AA", "Aa", "aa")),
        ("AABB AaBb unknown", ("AABB", "AaBb", "unknown")),
        ("None NA EU ?", ("EU", "NA", "None")),
        ("10 9 9 9.0 NA", ("9", "10")),
        ("007 7 07", ("7", "007", "07")),
    ],
)
def test_categories(cells, values):
    assert Column(pd.Series(cells.split())).categories.values == values


def test_any_data_frame_will_do():
    frame = pd.DataFrame(
        {
            0: pd.array([1, None, 1, 2, 2, 2], dtype="Int64"),
            1: pd.Categorical(list("aabbab"), categories=list("abz")),
            2: pd.date_range("2024-01-01", periods=6),
            3: [True, True, True, False, False, False],
        },
        index=list("uuvwxy"),
    )
    model = NaiveBayes.fit(frame, target=3, alpha=1)
    assert model.kinds == {"0": "category", "1": "category", "2": "ignore"}
    # True: 1/2 × 3/4 × 3/5. False: 1/2 × 1/5 × 2/5.
    assert model.predict_proba(frame)["True"].iloc[0] == pytest.approx(45 / 53)
