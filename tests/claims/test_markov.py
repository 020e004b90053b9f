from dataclasses import replace

import pytest

from explorer.lesson.markov import MarkovSettings, Start
from explorer.models.markov.samples import chains
from explorer.models.markov.typed import TypedChain
from tests.claims.pages import claims, opening, said, table

THIRTEEN = "\n".join(f"s{i}: " + "1/13 " * 13 for i in range(13))
BOXES = chains()["boxes"].typed["en"]


@pytest.fixture
def says(shown):
    def says(lesson=None, **chain):
        if ":" in chain.get("matrix", ""):
            chain["matrix"] = TypedChain.from_text(chain["matrix"])
        return said(
            shown("markov.page", replace(lesson or opening(), markov=MarkovSettings(**chain)))
        )

    return says


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ({"source": "matrix", "matrix": "a:\nb: 0 1"}, {"empty"}),
        ({"source": "matrix", "matrix": "a: 1 1\nb: 0 1"}, {"sum"}),
        ({"source": "matrix"}, set()),
        ({"text": "abab"}, {"spaces"}),
        ({"text": ""}, {"welcome"}),
        ({"text": "a"}, {"short"}),
        ({"text": "a\nb"}, {"lines"}),
        ({"text": "a\nb", "by_line": False}, set()),
        ({"text": " ".join(f"w{i}" for i in range(2001))}, {"many"}),
    ],
)
def test_why_there_is_no_chain(says, chain, expected):
    sentences = {
        "empty": "Type these probabilities",
        "welcome": "Type or paste a sequence",
        "sum": "sum to 2",
        "short": "Make it longer",
        "spaces": "Put spaces between",
        "lines": "No line has two",
        "many": "are too many",
    }
    assert claims(says(**chain), sentences) == expected


@pytest.mark.parametrize(
    ("group", "expected"),
    [(None, set()), ("who", {"two", "left out", "product"}), ("row", {"no steps"})],
)
def test_rows_grouped_by_a_column(says, group, expected):
    rows = ["1,p,a", "2,q,b", "3,p,b", "4,q,b", "5,,a", "6,p,a"]
    sentences = {
        "two": "2 sequences. No transition",
        "left out": "Rows with no “who” are left out: 1.",
        "product": "1/2 × 1/1 × 1/2 = 1/4",  # p goes a b a, and q goes b b
        "no steps": "No sequence has two rows",
    }
    text = says(table("row,who,state", rows), source="column", column="state", group=group)
    assert claims(text, sentences) == expected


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
        ({"source": "matrix"}, set()),
        ({"path_start": Start("uniform")}, set()),
        ({"text": "a b\nb a"}, {"firsts"}),
        ({"text": "a b\nb a", "alpha": 1}, {"smoothed firsts"}),
        ({"text": "a a b", "probe": "a b a"}, {"share", "undefined"}),
        ({"text": "a a b", "probe": "a b"}, {"share"}),
        ({"text": " ".join("abcdefghijkl")}, {"share"}),
        ({"text": " ".join("abcdefghijklm")}, {"share", "some", "commoner"}),
        ({"source": "matrix", "matrix": THIRTEEN}, {"some"}),
    ],
)
def test_a_sequences_working(says, chain, expected):
    sentences = {
        "share": "share of the sequence.",
        "smoothed": "the sequence, smoothed by α",
        "firsts": "2 sequences that begin so.",
        "smoothed firsts": "begin so, smoothed by α",
        "undefined": "is undefined",
        "some": "12 of 13 states are shown",
        "commoner": "Commoner states",
    }
    assert claims(says(**chain), sentences) == expected


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ({"future_start": Start("state", "B")}, "1/2 × 1/10 = 1/20"),
        ({"path_start": Start("given", "B")}, "1 × 1/10 = 1/10"),
        ({"path_start": Start("state", "A")}, "1 × 1/10 = 1/10"),
        ({"path_start": Start("state", "B")}, "0 × 1/10 = 0"),
        ({"path_start": Start("typed", typed=(("B", "70%"),))}, "30% × 1/10 = 3/100"),
        ({"path_start": Start("typed", typed=(("A", "1"), ("B", "1")))}, "1 too much"),
        ({"path_start": Start("typed")}, "Type the initial"),
    ],
)
def test_a_path_uses_the_start(says, start, words):
    assert words in says(source="matrix", probe="A B", **start)


@pytest.mark.parametrize("probe", ["Bull market Bear market", "bull market -> Bear market."])
def test_a_path_of_names_with_spaces(says, probe):
    matrix = "Bull market: 0.9 0.1\nBear market: 0.2 0.8"
    assert "1/2 × 0.1 = 1/20" in says(source="matrix", matrix=matrix, probe=probe)


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ({}, {"dotted"}),
        ({"source": "matrix", "matrix": "a: 0 1\nb: 1 0"}, {"dotted", "period"}),
        ({"source": "matrix", "matrix": "a: 0 1\nb: 0 1"}, {"dotted", "absorbing"}),
        ({"source": "matrix", "matrix": "a: 1 0\nb: 0 1"}, {"several", "absorbing"}),
        ({"text": "a a b"}, {"dead end"}),
        ({"text": "a a b", "alpha": 1}, {"dotted"}),
    ],
)
def test_the_long_run(says, chain, expected):
    sentences = {
        "dotted": "stationary distribution dotted",
        "period": "has period 2",
        "absorbing": "Absorbing",
        "several": "depends on the start",
        "dead end": "Nothing ever follows b",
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
    sentences = {
        "caution": "too short to rank",
        "simulated": "is simulated",
        "capped": "Only 2,000 symbols",
    }
    assert claims(says(section="orders", **chain), sentences) == expected


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ({"source": "matrix", "matrix": "drunkard"}, {"drunkard"}),
        ({"source": "matrix"}, {"none"}),
        ({"source": "matrix", "matrix": "a: 1 0\nb: 0 1"}, {"all"}),
        ({"source": "matrix", "matrix": "a: 1 0 0\nb: 0 0 1\nc: 0 1 0"}, {"endless"}),
        ({"text": "a a b"}, {"unfollowed"}),
        ({"text": "a a b b"}, set()),
    ],
)
def test_absorption(says, chain, expected):
    sentences = {
        "drunkard": "From 1, the expected number of steps is 3, and a run ends in 0 with "
        "probability 3/4 = 0.75, or in 4 with probability 1/4 = 0.25.",
        "none": "No state is absorbing",
        "all": "Every state is absorbing",
        "endless": "never reaches an absorbing state",
        "unfollowed": "Nothing ever followed b",
    }
    assert claims(says(section="ends", **chain), sentences) == expected


GAMBLER = "0: 1 0 0 0 0\n1: .6 0 .4 0 0\n2: 0 .6 0 .4 0\n3: 0 0 .6 0 .4\n4: 0 0 0 0 1"
MARKET = "Bull: 90% 7.5% 2.5%\nBear: 15% 80% 5%\nFlat: 25% 25% 50%"


@pytest.mark.parametrize(
    ("start", "words"),
    [  # From 2 he wins with (1 − 1.5²)/(1 − 1.5⁴) = 4/13, in (2 − 4 × 4/13)/0.2 steps.
        (
            {"future_start": Start("state", "2")},
            "From 2, the expected number of steps is 50/13 ≈ 3.8",
        ),
        ({"future_start": Start("state", "2")}, "or in 4 with probability 4/13 ≈ 0.3077."),
        ({"future_start": Start("state", "4")}, "starts in 4 has ended already"),
        ({}, "From 1, the expected"),
        (
            {"future_start": Start("typed", typed=(("2", "1/2"), ("4", "1/2")))},
            "this start, the expected number of steps is 25/13 ≈ 1.923, and a run ends in 4 with "
            "probability 17/26",
        ),
        ({"future_start": Start("typed")}, "Type the initial"),
    ],
)
def test_absorption_answers_for_the_start(says, start, words):
    assert words in says(source="matrix", matrix=GAMBLER, section="ends", **start)


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        ({"matrix": MARKET}, {"step", "product", "equations", "balance"}),
        ({"matrix": MARKET, "steps": 0}, {"equations", "balance"}),
        ({"matrix": GAMBLER}, {"step", "equations", "many"}),
        ({"matrix": THIRTEEN}, set()),
        ({"source": "words", "text": "a a b"}, {"step"}),
    ],
)
def test_the_long_runs_working(says, chain, expected):
    sentences = {
        "step": "to n =",
        "product": "p₂(Bull) = 9/10 × 90% + 3/40 × 15% + 1/40 × 25% = 331/400 = 0.8275",
        "equations": "The stationary equations",
        "balance": "π(Bear) = π(Bull) × 7.5% + π(Bear) × 80% + π(Flat) × 25%",
        "many": "many solutions",
    }
    assert claims(says(section="future", **{"source": "matrix", **chain}), sentences) == expected


@pytest.mark.parametrize(
    ("chain", "words"),
    [  # as Li Hang works them
        ({"cell": (1, 0)}, "= (0.1 × 0.5 + 0.16 × 0.3 + 0.28 × 0.2) × 0.5 = 0.077"),
        ({"cell": (0, 1)}, "= 0.4 × 0.4 = 0.16"),
        ({}, "0.04187 + 0.035512 + 0.052836 = 65109/500000 = 0.130218"),
        ({"sweep": "backward"}, "= 0.5 × 0.5 × 1 + 0.2 × 0.4 × 1 + 0.3 × 0.7 × 1 = 0.54"),
        ({"sweep": "viterbi"}, "max(0.1 × 0.5, 0.16 × 0.3, 0.28 × 0.2) × 0.5 = 0.028"),
        ({"sweep": "viterbi", "cell": (2, 1)}, "= 0.01008The best way here comes from 2."),
        ({"sweep": "viterbi"}, "Likeliest path: 3 → 3 → 3"),
        ({"sweep": "smoothed"}, "0.077 × 0.54 ÷ 0.130218"),
        ({"hidden": "umbrella"}, "p(x₂=rain | o₁…o₂) = 621/703 ≈ 0.8834"),  # Russell and Norvig
    ],
)
def test_a_cell_of_the_trellis_opens_its_sum(says, chain, words):
    assert words in says(source="hidden", **{"hidden": "boxes", **chain})


ONLY_RED = replace(BOXES, emissions=(("1", "0"),) * 3)


@pytest.mark.parametrize("sweep", ["forward", "backward", "viterbi", "smoothed"])
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (replace(BOXES, seen="red " * 40), set()),
        (replace(BOXES, seen="red " * 41), {"logs"}),
        (replace(BOXES, seen="red white " * 1000), {"logs"}),
        (replace(BOXES, seen="red"), set()),
        (replace(BOXES, seen=""), {"nothing"}),
        (replace(BOXES, seen="red blue"), {"unknown"}),
        (ONLY_RED, {"impossible"}),
        (replace(ONLY_RED, seen="red"), set()),
    ],
)
def test_what_is_said_of_the_observed_symbols(says, sweep, typed, expected):
    sentences = {
        "logs": "its natural logarithm",
        "nothing": "Nothing has been observed",
        "unknown": "“blue” is not a symbol",
        "impossible": "its symbol number 2.",
    }
    holding = expected - {"logs"} if sweep == "smoothed" else expected  # a posterior stays readable
    assert claims(says(source="hidden", hidden=typed, sweep=sweep), sentences) == holding


def test_a_long_sequences_logarithm(says):
    coin = replace(BOXES, emissions=(("1/2", "1/2"),) * 3, seen="red " * 2000)
    assert "≈ −1386.294" in says(source="hidden", hidden=coin)  # 2000 × ln 2
