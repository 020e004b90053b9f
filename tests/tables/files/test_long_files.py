"""A long file is split and parsed in several threads, and must give what pandas gives."""

import io

import numpy as np
import pandas as pd
import pytest

from explorer import InputError, read_table
from explorer.tables.threads import LONG


@pytest.fixture(scope="module")
def lines():
    random = np.random.default_rng(0)
    rows = LONG + 10_000
    words = np.array(["plain", "with, a comma", 'a "quote"', "a rather longer value than those"])
    frame = pd.DataFrame(
        {
            "x": random.normal(size=rows).round(3),
            "n": random.integers(0, 1000, rows),
            "note": words[random.integers(0, 4, rows)],
            "y": np.resize(["p", "q"], rows),
        }
    )
    return frame.to_csv(index=False, lineterminator="\n").splitlines(keepends=True)


def test_it_is_read_as_pandas_reads_it(lines):
    content = "".join(lines).encode()
    pd.testing.assert_frame_equal(read_table(content), pd.read_csv(io.BytesIO(content)))


def test_line_breaks_within_cells_lose_no_row(lines):
    content = "".join(lines).replace("with, a comma", "with,\na comma").encode()
    expected = pd.read_csv(io.BytesIO("".join(lines).encode()))
    pd.testing.assert_frame_equal(read_table(content), expected)


def test_a_ragged_row_keeps_its_line_number(lines):
    content = "".join([*lines[:200_000], "1,2,a,p,5\n", *lines[200_000:]]).encode()
    with pytest.raises(InputError, match="Line 200001 has too many cells"):
        read_table(content)
