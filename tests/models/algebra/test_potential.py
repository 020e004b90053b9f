from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.models.algebra.elimination import eliminations, summed_over
from explorer.models.algebra.ordering import cheap_order, costs
from explorer.models.algebra.potential import Potential, multiplied

SIZES = {"a": 2, "b": 3, "c": 2, "d": 3}
RAIN = Potential.exact("r", [F(1, 5), F(4, 5)])
WET = Potential.exact("wr", [[F(9, 10), F(1, 4)], [F(1, 10), F(3, 4)]])


def test_bayes_rule_by_hand():
    joint = RAIN * WET.given({"w": 0})
    assert joint.cells.tolist() == [F(9, 50), F(1, 5)]
    assert joint.total().cells == F(19, 50)
    assert joint.normalised().cells.tolist() == [F(9, 19), F(10, 19)]


def test_the_likeliest_cause_of_each_outcome():
    joint = RAIN * WET
    assert joint.max_out("r").cells.tolist() == [F(1, 5), F(3, 5)]


def test_zero_cannot_be_normalised():
    nothing = Potential.exact("r", [F(0), F(0)])
    assert nothing.normalised() is None
    assert nothing.in_logs().normalised() is None


@given(
    st.lists(st.permutations("abcd").map(lambda names: "".join(names[:2])), max_size=4),
    st.permutations("bcd"),
    st.integers(0, 1000),
)
def test_elimination_in_any_order_is_numpys_einsum(scopes, order, seed):
    scopes = ["ab", "dc", *scopes]
    random = np.random.default_rng(seed)
    counts = [random.integers(0, 4, [SIZES[name] for name in scope]) for scope in scopes]
    potentials = [Potential.exact(s, own * F(1)) for s, own in zip(scopes, counts, strict=True)]
    expected = np.einsum(",".join(scopes) + "->a", *counts)
    assert summed_over(potentials, order).cells.tolist() == expected.tolist()
    mixed = [potentials[0].in_logs(), *potentials[1:]]
    assert summed_over(mixed, order).numbers == pytest.approx(expected)
    made = [step.product.cells.size for step in eliminations(potentials, order)]
    assert costs([own.sizes for own in potentials], order) == made


def test_a_star_is_cheap_from_its_leaves_and_dear_from_its_centre():
    scopes = [{"centre": 2, leaf: 2} for leaf in "abcd"]
    assert costs(scopes, ["centre", *"abc"]) == [32, 16, 8, 4]
    assert costs(scopes, cheap_order(scopes, ["centre", *"abc"])) == [4, 4, 4, 4]


def test_the_empty_product_is_one():
    assert multiplied([]).cells == 1
