import pytest

from explorer.lesson.markov import MarkovSettings
from tests.claims.pages import claims, opening, said

EIGHT = "\n".join(f"s{i}: " + "1/8 " * 8 for i in range(8))


@pytest.fixture
def says(shown):
    return lambda **chain: said(shown("markov.page", opening(markov=MarkovSettings(**chain))))


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ({"source": "matrix", "matrix": " \n"}, {"empty"}),
        ({"source": "matrix", "matrix": "a: 1 0\na: 0 1"}, {"names"}),
        ({"source": "matrix", "matrix": "a: 1 1\nb: 0 1"}, {"sum"}),
        ({"source": "matrix"}, set()),
        ({"text": "abab"}, {"short", "spaces"}),
        ({"text": ""}, {"short"}),
        ({"text": " ".join(f"w{i}" for i in range(2001))}, {"many"}),
    ],
)
def test_why_there_is_no_chain(says, chain, expected):
    sentences = {
        "empty": "The matrix is empty",
        "names": "name the same states",
        "sum": "sums to 2",
        "short": "Make it longer",
        "spaces": "Put spaces between",
        "many": "are too many",
    }
    assert claims(says(**chain), sentences) == expected


@pytest.mark.parametrize(
    ("probe", "result"),
    [
        ("A", "= 1/2 = 0.5"),
        ("A A B", "= 9/200 = 0.045"),
        ("A A A A", "= 729/2000 = 0.3645"),
        ("A A A A A", "= 6561/20000 ≈ 0.328"),
    ],
)
def test_only_a_rounded_probability_is_approximate(says, probe, result):
    assert result in says(source="matrix", probe=probe)


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ({}, {"share"}),
        ({"alpha": 1}, {"smoothed"}),
        ({"source": "matrix"}, {"uniform"}),
        ({"text": "a a b", "probe": "a b a"}, {"share", "undefined"}),
        ({"text": "a a b", "probe": "a b"}, {"share"}),
        ({"text": "a b c d e f g"}, {"share"}),
        ({"text": "a b c d e f g h"}, {"share", "commonest"}),
        ({"source": "matrix", "matrix": EIGHT}, {"uniform", "first"}),
    ],
)
def test_a_sequences_working(says, chain, expected):
    sentences = {
        "share": "share of the sequence.",
        "smoothed": "smoothed by α",
        "uniform": "as likely a start",
        "undefined": "is undefined",
        "commonest": "The 7 commonest of 8",
        "first": "The first 7 of 8",
    }
    assert claims(says(**chain), sentences) == expected


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ({}, {"dotted"}),
        ({"source": "matrix", "matrix": "a: 0 1\nb: 1 0"}, {"dotted", "period"}),
        ({"source": "matrix", "matrix": "a: 0 1\nb: 0 1"}, {"dotted", "absorbing"}),
        ({"source": "matrix", "matrix": "a: 1 0\nb: 0 1"}, {"several", "absorbing"}),
        ({"text": "a a b", "steps": 1}, {"dead end"}),
        ({"text": "a a b", "steps": 2}, {"dead end", "stopped"}),
    ],
)
def test_the_long_run(says, chain, expected):
    sentences = {
        "dotted": "stationary distribution dotted",
        "period": "has period 2",
        "absorbing": "Absorbing",
        "several": "more than one stationary",
        "dead end": "Nothing ever follows b",
        "stopped": "of the runs have stopped",
    }
    assert claims(says(section="future", **chain), sentences) == expected


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ({"text": "a b " * 9 + "a"}, {"caution"}),  # order 2 has 4 parameters
        ({"text": "a b " * 10}, set()),
        ({"source": "matrix"}, {"simulated"}),
        ({"source": "characters", "text": "ab" * 5001}, {"capped"}),
    ],
)
def test_the_orders(says, chain, expected):
    sentences = {"caution": "Caution", "simulated": "is simulated", "capped": "Only 2,000 symbols"}
    assert claims(says(section="orders", **chain), sentences) == expected
