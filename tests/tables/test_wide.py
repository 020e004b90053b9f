import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from explorer.tables import wide
from explorer.tables.table import Table


@pytest.mark.parametrize("word", ["big cat", " big  cat\u200b"])
def test_columns_that_are_parsed_together_keep_their_own_cells(monkeypatch, word):
    monkeypatch.setattr(wide, "BATCH", 200)
    frame = pd.DataFrame({f"x{j}": [str(j), "$1,200", "", word] for j in range(120)})
    table = Table.of(frame)
    wide.parse_together(table)
    for j, column in enumerate(table.columns.values()):
        assert not column.is_unread_text
        assert_array_equal(column.numbers, [j, 1200, np.nan, np.nan])
        assert column.categories.values[-1] == "big cat"
