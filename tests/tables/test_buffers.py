"""What the bytes of a column say, against pandas."""

import pandas as pd
import pytest

from explorer.tables import buffers


@pytest.mark.parametrize(
    "texts", [list("banana?"), ["a", "", "bc", "a"], ["a", None, "b"], ["é", "", "e"], []]
)
def test_factorizing_is_as_in_pandas(texts):
    whole = pd.Series(texts, dtype="str")
    for column in (whole, pd.concat([whole[1:], whole[:0], whole])):
        codes, distinct = buffers.factorized(column)
        expected_codes, expected = pd.factorize(column)
        assert codes.tolist() == expected_codes.tolist()
        pd.testing.assert_index_equal(distinct, expected)
