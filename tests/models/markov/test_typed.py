from fractions import Fraction as F

import pytest

from explorer.models.markov import texts
from explorer.models.markov.reading import read
from explorer.models.markov.samples import chains
from explorer.models.markov.typed import TypedChain


def spelt(sequences):
    return "|".join(sequences.states[x] if x >= 0 else "_" for x in sequences.codes)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("sun -> rain->sun → rain => sun", "sun|rain|sun|rain|sun"),
        ("sun rain; sun rain. Sun, rain!", "sun|rain|sun|rain|sun|rain"),
        ("晴，雨。晴、阴；雨！", "晴|雨|晴|阴|雨"),
        ('["a", "b", "a"]', "a|b|a"),
        ("sun - rain - sun", "sun|rain|sun"),
        ("sun ? rain？ ？ sun", "sun|_|rain|_|sun"),
        ("Bull market -> Bear market -> Stagnant", "Bull market|Bear market|Stagnant"),
        ("Bull market, Bear market, Bull market", "Bull market|Bear market|Bull market"),
        ("light rain; rain; light rain", "light rain|rain|light rain"),
        ("sun rain, rain sun, sun rain", "sun|rain|rain|sun|sun|rain"),
        ("a b. c d. a b.", "a|b|c|d|a|b"),
        ("a b -> a c a b c", "a|b|a|c|a|b|c"),
        ("2.5 -1 A+ C# A' f(x)", "2.5|-1|A+|C#|A'|f(x)"),
        ("+ - + - +", "+|-|+|-|+"),
        (". - . .", ".|-|.|."),
        ("→ ↑ → ←", "→|↑|→|←"),
        ("a b\n\nb a\n", "a|b|_|b|a"),
    ],
)
def test_words_are_read_as_they_are_meant(text, meant):
    assert spelt(texts.by_word(text, by_line=True)) == meant


def test_lines_may_be_one_sequence():
    assert spelt(texts.by_word("a b\nb a", by_line=False)) == "a|b|b|a"
    assert spelt(texts.by_character("ab\nba", by_line=False)) == "a|b|␣|b|a"
    assert spelt(texts.by_character("ab\nba", by_line=True)) == "a|b|_|b|a"


def steps(typed):
    chain = read(typed).chain
    states = range(len(chain.states))
    return [[chain.step((i,), j).value for j in states] for i in states]


def test_cells_are_fractions_decimals_percentages_or_left_to_fill_themselves():
    typed = TypedChain(("a", "b", "c"), (("1/4", "0.25", "50%"), ("", "1", ""), ("0.1", "", "0.6")))
    assert steps(typed) == [[F(1, 4), F(1, 4), F(1, 2)], [0, 1, 0], [F(1, 10), F(3, 10), F(3, 5)]]


def test_a_new_state_leaves_the_other_rows_as_they_were():
    typed = TypedChain(("0", "1"), (("0.9", ""), ("1/2", "1/2"))).with_new_state()
    assert typed.states == ("0", "1", "2")
    assert steps(typed.with_step(2, 2, "1")) == [
        [F(9, 10), F(1, 10), 0],
        [F(1, 2), F(1, 2), 0],
        [0, 0, 1],
    ]


@pytest.mark.parametrize("text", ["", "a", "a: 1 2 3", "a: 1\nb\n:", "1 " * 500, "x:\n" * 500])
def test_any_old_text_becomes_a_grid(text):
    assert TypedChain.from_text(text).is_well_formed


def test_edits_keep_a_hidden_chain_in_shape():
    typed = chains()["boxes"].typed["en"].with_new_state().with_new_symbol()
    assert typed.is_well_formed and typed.without_state(0).without_symbol(1).is_well_formed
