"""Numbers with a unit typed beside them."""

import pytest

from explorer import read_table


def sizes(cells):
    rows = (f"{cell},{'pq'[i % 2]}\n" for i, cell in enumerate(cells))
    return read_table("".join(["size,y\n", *rows]).encode())["size"]


@pytest.mark.parametrize("unit", [" mm", "kg", " km/h", "°C", "厘米"])
def test_measurements_lose_their_unit(unit):
    with pytest.warns(UserWarning, match="size: the unit was removed"):
        found = sizes([f"39.1{unit}", f"-4{unit}", "NA", f"0.25{unit}", "7"])
    assert found.fillna(99).tolist() == [39.1, -4, 99, 0.25, 7]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "cells",
    [
        ["2 doors", "4 doors", "4 doors"],
        ["1.5L", "2.0L"] * 3,
        ["39.1 mm", "4.2 cm", "40.5 mm"] * 2,
        [f"{month}月" for month in range(1, 13)],
    ],
)
def test_categories_and_mixed_units_stay(cells):
    assert sizes(cells).tolist() == cells
