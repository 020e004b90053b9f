"""Every model's cells follow the same rules, and take a paste in the same way."""

import warnings
from dataclasses import replace
from fractions import Fraction as F
from itertools import pairwise

import pandas as pd
import pytest

from explorer import BayesianNetwork, HiddenMarkov, InputError, MarkovChain, NaiveBayes
from explorer.models.core.probability import Distribution
from explorer.models.given import gaussians
from explorer.models.given.blocks import Block
from explorer.models.given.natural import natural_frequencies
from explorer.models.given.reading import read as read_given
from explorer.models.given.typed import PRIOR_GRID, TypedFeature, TypedModel, feature_grid
from explorer.models.markov.names import Names
from explorer.models.markov.reading import read as read_chain
from explorer.models.markov.typed import TypedChain, grids
from explorer.models.networks.reading import read as read_network
from explorer.models.networks.typed import TypedNetwork, TypedNode, table_grid

BLANK = TypedChain.blank(hidden=False)
RAIN = TypedNetwork(
    (
        TypedNode("rain", ("yes", "no"), (), (("0.2", ""),)),
        TypedNode("wet", ("yes", "no"), (0,), (("0.9", ""), ("0.1", ""))),
    )
)


def in_each_model(cells):
    """Type one distribution as a prior of each kind, a network's row and a chain's."""
    names = tuple("abcd"[: len(cells)])
    given = read_given(TypedModel(names, cells, ())).model
    classes = tuple(map(gaussians.TypedClass, names, cells))
    gda = gaussians.TypedGaussians(classes).model()
    network = read_network(TypedNetwork((TypedNode("x", names, (), (cells,)),))).network
    chain = read_chain(TypedChain(names, (cells,) * len(cells))).chain
    return [
        *([ratio.value for ratio in model.prior.given] for model in (given, gda)),
        list(network.query("x").values()),
        list(chain.after(1, start="a").values()),
    ]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (("1/2", "1/2", "", ""), [F(1, 2), F(1, 2), 0, 0]),
        (("1-0.2", ""), [F(4, 5), F(1, 5)]),
        (("0.333", "0.333", "0.333"), [F(1, 3)] * 3),
        (("0.667", "0.334", "", ""), [F(667, 1001), F(334, 1001), 0, 0]),
        (("0.999", ""), [F(999, 1000), F(1, 1000)]),
    ],
)
def test_the_same_cells_mean_the_same_in_every_model(cells, expected):
    assert in_each_model(cells) == [expected] * 4


@pytest.mark.parametrize(
    ("cells", "is_sound", "is_told"),
    [
        (["0.3333333"] * 3, True, False),
        (["0.33333"] * 3, True, True),
        (["0.5", "0.501"], True, True),
        (["0.5", "0.5011"], False, False),
        (["0.33"] * 3, False, False),
        (["0.999", "", ""], False, False),
    ],
)
def test_rounding_is_scaled_up_to_a_thousandth_and_told_past_a_millionth(cells, is_sound, is_told):
    read = Distribution.read(cells)
    assert (read.is_sound, bool(read.note)) == (is_sound, is_told)


def test_a_program_is_warned_of_scaling():
    thirds = dict.fromkeys("abc", 0.333)
    rows = dict.fromkeys("abc", thirds)
    answers = [
        lambda: NaiveBayes.given(thirds).explain({}).posterior["a"],
        lambda: BayesianNetwork.given({"x": thirds}).query("x")["a"],
        lambda: MarkovChain.from_matrix(pd.DataFrame(rows)).stationary()["a"],
        lambda: HiddenMarkov.given(thirds, transitions=rows, emissions=rows).probability("a"),
    ]
    for answer in answers:
        with pytest.warns(UserWarning, match="0.999, so they are taken as rounded"):
            assert answer() == F(1, 3)


def test_only_a_lone_value_may_be_a_density_and_it_is_never_scaled():
    densities = {"good": {"0.697": 1.959}, "bad": {"0.697": 0.9995}}
    with warnings.catch_warnings(action="error"):
        model = NaiveBayes.given({"good": "1/2", "bad": "1/2"}, tables={"density": densities})
    answer = model.explain({"density": "0.697"})
    assert answer.joint == {"good": F(1959, 2000), "bad": F(9995, 20000)}
    assert "taken as a density" in answer.notes[0]
    assert natural_frequencies(answer) is None
    feature = TypedFeature("density", "table", ("0.697",), (("1.959", "0.9995"),), "0")
    typed = read_given(TypedModel(("good", "bad"), ("1/2", ""), (feature,)))
    assert typed.model.explain(typed.query).joint == answer.joint
    with pytest.raises(InputError, match="between 0 and 1"):
        NaiveBayes.given({"a": 1, "b": 0}, tables={"x": {"a": {"u": 1.959}, "b": {"v": 1}}})


CELLS = (("0.9", "0.1"), ("1/2", "1/2"))


@pytest.mark.parametrize(
    ("text", "row_names", "column_names"),
    [
        ("0.9\t0.1\r\n1/2\t1/2\r\n", "", ""),
        ("0.9 0.1\n\n 1 / 2   1/2", "", ""),
        ("[0.9, 0.1]\n[1/2, 1/2]", "", ""),
        ("\tS\tR\nS\t0.9\t0.1\nR\t1/2\t1/2", "SR", "SR"),
        ("from\tS\tR\nS\t0.9\t0.1\nR\t1/2\t1/2", "SR", "SR"),
        ("S\tR\nS\t0.9\t0.1\nR\t1/2\t1/2", "SR", "SR"),
        ("S\tR\t\nS\t0.9\t0.1\nR\t1/2\t1/2", "SR", "SR"),
        ("1 2\n1 0.9 0.1\n2 1/2 1/2", "12", "12"),
        ("(0.9, 0.1)\n(1/2 1/2)", "", ""),
        ("S R\nS 0.9 0.1\nR 1/2 1/2", "SR", "SR"),
        ("S: 0.9 0.1\nR: 1/2 1/2", "SR", ""),
        ("S R\n0.9 0.1\n1/2 1/2", "", "SR"),
        ("\t1\t2\n1\t0.9\t0.1\n2\t1/2\t1/2", "12", "12"),
        ("\tS\tR\n1\t0.9\t0.1\n0\t1/2\t1/2", "10", "SR"),
        ("+ 0.9 0.1\n- 1/2 1/2", "+-", ""),
    ],
)
def test_a_block_as_it_is_printed(text, row_names, column_names):
    assert Block.read(text) == Block(CELLS, tuple(row_names), tuple(column_names))


def test_whole_numbers_are_cells_unless_they_number_the_lines():
    assert Block.read("0\t1\n1\t0").cells == (("0", "1"), ("1", "0"))
    assert Block.read("1\t2\n2\t0", may_be_numbered=False).cells == (("1", "2"), ("2", "0"))


def test_an_empty_first_cell_shifts_nothing_and_the_grid_grows():
    pasted = grids(BLANK)["step"].pasted(BLANK, "\t1/2\t1/2\n1/4\t\t3/4\n1\t\t\n")
    assert pasted.states == ("A", "B", "C")
    assert pasted.rows == (("", "1/2", "1/2"), ("1/4", "", "3/4"), ("1", "", ""))


def test_names_that_are_here_already_keep_their_places():
    pasted = grids(BLANK)["step"].pasted(BLANK, "B 0.1 0.9\nA 0.3 0.7")
    assert (pasted.states, pasted.rows) == (("A", "B"), (("0.7", "0.3"), ("0.9", "0.1")))
    model = feature_grid(0, "table").pasted(TypedModel.blank(), "B A\nu .1 .2\nv .3 .4\nw .6 .4")
    assert (model.classes, model.features[0].values) == (("A", "B"), ("u", "v", "w"))
    assert model.features[0].rows == ((".2", ".1"), (".4", ".3"), (".4", ".6"))
    network = table_grid(1).pasted(RAIN, "No\t0.3\t0.7\nYes\t0.8\t0.2")
    assert network.nodes[1].rows == (("0.8", "0.2"), ("0.3", "0.7"))


def test_a_heading_renames_no_value():
    pasted = table_grid(1).pasted(RAIN, "R P(W)\nT 0.95\nF 0.05").nodes[1]
    assert (pasted.values, pasted.rows) == (("yes", "no"), (("0.95", ""), ("0.05", "")))


def test_a_matrix_must_name_the_same_states_both_ways():
    text = "Bull market Bear market\nBull market 0.9 0.1\nBear market 0.2 0.8"
    with pytest.raises(InputError, match="no space inside a name"):
        grids(BLANK)["step"].pasted(BLANK, text)


def test_a_prior_may_be_a_row():
    assert PRIOR_GRID.pasted(TypedModel.blank(), ".2 .3 .5").prior == (".2", ".3", ".5")
    typed = gaussians.PRIOR_GRID.pasted(gaussians.TypedGaussians(), "p\tq\n0.3\t0.7")
    assert [(c.name, c.prior) for c in typed.classes] == [("p", "0.3"), ("q", "0.7")]


def test_names_alone_rename():
    hidden = TypedChain.blank(hidden=True)
    assert grids(hidden)["emission"].pasted(hidden, "A\tC\tG", corner="column name").symbols == (
        *"ACG",
    )
    named = grids(BLANK)["step"].pasted(BLANK, "sun\nrain", corner="row name")
    assert named == replace(BLANK, states=("sun", "rain"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (".1 .9\n.2 .8\n.3 .7", "at most 2 × 24"),
        (".1 .9\n1", "the line “1” does not have 2 cells"),
        ("u v\n.1 .2 .7", "the line “u v” does not have 3 cells"),
        ("no numbers", "no numbers were found"),
        ("u u\n.1 .9", "“u” comes twice"),
        ("0." + "1" * 70 + "\t0", "at most 60 characters"),
        ("0\t" * 200_000, "at most 200,000"),
    ],
    ids=["tall", "uneven", "short header", "words", "repeated", "long cell", "long text"],
)
def test_a_block_that_cannot_be_held_whole_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        table_grid(1).pasted(RAIN, text)


def test_a_matrix_by_columns_is_noticed():
    """The chain of Li Hang's example 19.4, whose stationary distribution is 2/5, 1/5, 2/5."""
    rows = (("1/2", "1/2", "1/4"), ("1/4", "", "1/4"), ("1/4", "1/2", "1/2"))
    typed = TypedChain(("1", "2", "3"), rows)
    assert read_chain(typed).is_by_columns
    assert not read_chain(typed.transposed()).is_by_columns
    assert not read_chain(replace(BLANK, rows=((".9", ".5"), ("", "")))).is_by_columns
    frame = pd.DataFrame(rows, list("123"), list("123"))
    with pytest.raises(InputError, match='by="columns"'):
        MarkovChain.from_matrix(frame)
    stationary = MarkovChain.from_matrix(frame, by="columns").stationary()
    assert list(stationary.values()) == [F(2, 5), F(1, 5), F(2, 5)]


@pytest.mark.parametrize(
    ("seen", "expected"), [("A C C A", "A C C A"), ("a c c a", "A G G A"), ("abd", "A C T")]
)
def test_a_rename_changes_only_what_referred_to_that_symbol(seen, expected):
    assert Names(tuple("abcd")).respelt(seen, tuple("ACGT")) == expected
    steps = ["abcd", "Abcd", "ACcd", "ACGd", "ACGT"]
    for old, new in pairwise(steps):
        seen = Names(tuple(old)).respelt(seen, tuple(new))
    assert seen == expected
