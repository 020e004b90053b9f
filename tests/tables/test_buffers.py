"""What the bytes of a column say, against pandas."""

import numpy as np
import pandas as pd
import pyarrow as pa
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


def test_letters_that_first_occur_far_down_are_factorized_too():
    codes, distinct = buffers.factorized(pd.Series(list("ba" * 500 + "zbcz"), dtype="str"))
    assert distinct.tolist() == ["b", "a", "z", "c"]
    assert codes[-5:].tolist() == [1, 2, 0, 3, 2]


@pytest.mark.parametrize("positions", [[], [4, 0, 2, 2, 1], [3]])
def test_texts_are_taken_across_chunks(positions):
    array = pa.chunked_array([["a", "b"], [], ["c"], ["d", "e"]], pa.large_string())
    assert buffers.texts_at(array, np.array(positions, int)) == ["abcde"[i] for i in positions]
