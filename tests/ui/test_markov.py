"""The Markov page's controls, and what they do to the lesson."""

import json
import re
from dataclasses import replace

import pytest

from explorer import InputError
from explorer.lesson import Lesson
from explorer.lesson.chains import current_chain
from explorer.lesson.markov import MarkovSettings, Start
from explorer.models.markov.samples import chains
from explorer.models.markov.typed import TypedChain
from explorer.storage import lessons
from explorer.ui.shell.links import link_to
from tests.claims.pages import opening
from tests.documents import exported
from tests.shown import Shown


def markov(presenting=False, **settings):
    return Shown.of("markov", opening(markov=MarkovSettings(**settings), presenting=presenting))


def markdown(settings):
    return exported("markov", opening(markov=settings), "md").replace("\\", "")


def stored(version, **chain):
    return lessons.from_file(json.dumps({"version": version, "chain": chain}).encode()).lesson


def test_a_typed_chain_stays_on_offer_beside_the_samples():
    page = markov(source="matrix").type("transitions", "The name of state 1", "mine")
    page.choose("Examples", "The Land of Oz").choose("Examples", "The umbrella (HMM)")
    page.open_work("mine, B")
    assert page.session.lesson.markov.typed.states == ("mine", "B")


def reloaded(page):
    saved = lessons.from_link(lessons.to_link(page.session.lesson))
    return Shown.of("markov", saved.lesson)


@pytest.mark.parametrize(
    ("away", "back"),
    [
        (("Examples", "The Land of Oz"), None),
        (("Examples", "The umbrella (HMM)"), None),
        (("Chain from", "Sequence"), None),
        (("Chain from", "Hidden Markov model (HMM)"), ("Chain from", "Transition matrix")),
    ],
)
def test_a_chain_that_was_set_aside_comes_back_with_its_start_and_its_path(away, back):
    page = markov(source="matrix", probe="B A", path_start=Start("typed", typed=(("B", "1/5"),)))
    page.type("transitions", "The name of state 1", "mine").choose(*away)
    assert (page.session.lesson.markov.probe, page.session.lesson.markov.path_start.typed) == (
        "",
        (),
    )
    page = reloaded(page)
    assert "1/5 × 1/2 = 1/10" in (page.choose(*back) if back else page.open_work("mine, B")).text


def test_what_was_asked_of_a_column_goes_with_its_table():
    settings = MarkovSettings("column", probe="secret").with_source("words")
    assert settings.with_source("column").probe == "secret"
    assert "secret" not in repr([settings.for_another_table(), settings.on_show()])


def test_absorption_has_a_start_of_its_own_to_choose():
    page = markov(source="matrix", matrix="drunkard", section="ends")
    assert "From 2, the expected number of steps is 4," in page.click("ends", ["opening", "2"]).text


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Bull market", ["Bull", "market"]),
        ("Stagnant", ["Stagnant"]),
        ("持续上涨行情", ["持续上涨", "行情"]),
        ("x" * 40, ["x" * 11, "x" * 11, "x" * 10 + "…"]),
    ],
)
def test_the_diagram_wraps_a_name(name, lines):
    page = markov(source="matrix").type("transitions", "The name of state 1", name)
    state = re.search('"node state">(.*?)</g>', page.components["transitions"]["html"])[1]
    assert re.findall("<text.*?>(.*?)</text>", state) == lines


def test_viterbi_marks_the_winning_step_apart_from_the_likeliest_path():
    page = markov(source="hidden", hidden="boxes", sweep="viterbi", cell=(2, 1))

    def steps(look):
        drawn = rf'<line class="{look}" x1="0" y1="(\d).5" x2="1" y2="(\d).5"'
        return re.findall(drawn, page.components["trellis"]["html"])

    assert steps("feeds") == [("1", "1")]  # Li Hang's ψ₃(2) = 2
    assert steps("loses") == [("0", "1"), ("2", "1")]
    assert steps("best") == [("2", "2")] * 2


def coins(seen):
    """Two fair coins, switched at random: every path is as likely as any other."""
    half = ("1/2", "1/2")
    return TypedChain(("A", "B"), (half, half), half, ("h", "t"), (half, half), seen)


@pytest.mark.parametrize(
    ("chain", "sentence"),
    [
        (coins("h t"), "A tie: 4 paths are the likeliest. One is A → A"),
        (coins("h " * 39), "A tie: 549,755,813,888 paths"),
        (coins("h " * 2000), "A tie, to within rounding: at least 1,000,000,000,000 paths"),
        (chains()["boxes"].typed["en"], "Likeliest path: 3 → 3 → 3"),
    ],
)
def test_viterbi_says_how_many_paths_tie(chain, sentence):
    page = markov(source="hidden", hidden=chain, sweep="viterbi")
    written = markdown(page.session.lesson.markov)
    is_tied = "tie" in sentence
    for text in (page.text, written):
        assert sentence in text
        assert ("A tie: the best ways here come from A, B." in text) == is_tied
    assert ("one of the likeliest paths" in page.text) == is_tied
    assert ('class="loses"' in page.components["trellis"]["html"]) != is_tied


@pytest.mark.parametrize(
    ("steps", "written"), [(1, "n = 1 | 999/1000 = 0.999 |"), (2000, "n = 2000 | ≈\xa00.5091 |")]
)
def test_a_rounded_result_says_so(steps, written):
    """After n steps, p(A) is (1 + 0.998ⁿ) / 2."""
    matrix = TypedChain.from_text("A: 0.999 0.001\nB: 0.001 0.999")
    settings = MarkovSettings("matrix", matrix=matrix, steps=steps)
    assert written in markdown(settings)
    page = markov(source="matrix", matrix=matrix, steps=steps, section="future")
    assert ("≈\xa00.5091" in page.components["future"]["html"]) == (steps > 1)


def test_a_path_and_a_start_follow_a_renamed_state():
    page = markov(source="matrix", probe="B A", path_start=Start("typed", typed=(("B", "1/5"),)))
    assert "1/5 × 1/2 = 1/10" in page.type("transitions", "The name of state 2", "Bear market").text


def test_the_observed_symbols_follow_a_renamed_symbol():
    page = markov(source="hidden", hidden="boxes")
    assert "0.130218" in page.type("hidden-tables", "The name of symbol 1", "dark red").text


def test_a_sample_follows_the_language_until_its_states_are_named():
    page = markov(source="matrix", matrix="oz")
    page.session.language = "zh"
    assert "雪" in page.run().text
    page.click("path", ["opening", "1"]).session.language = "en"
    assert "1 × 1/2 × 1/2 × 1/4 = 1/16" in page.run().text


def test_every_cell_of_many_states_can_be_reached():
    page = markov(text=" ".join(f"s{n:02}" for n in [*range(30), 0]))
    assert "s29" not in page.components["transitions"]["html"]
    page.click("transitions", ["block", "rows", "2"])
    assert page.components["transitions"]["html"].count("1/1") == 1  # from s29 to s00


def test_the_trellis_goes_a_column_at_a_time_and_a_link_keeps_the_place():
    page = markov(source="hidden", hidden="boxes").click("trellis", ["work", "1"])
    assert "0.28" in page.text and "0.1104" not in page.text
    page.click("trellis", ["work", "next"])
    assert "0.1104" in page.text and "0.130218" not in page.text
    assert Shown.at("markov", link_to(page.session).query).text == page.text
    assert "0.130218" in page.click("trellis", ["work", "next"]).text


def test_any_column_of_a_long_trellis_opens():
    page = markov(source="hidden", hidden=replace(chains()["boxes"].typed["en"], seen="red " * 99))
    assert "ln α₇₀(1) =" in page.type("trellis", "The column to open", "70").text
    assert "from 1 to 99" in page.type("trellis", "The column to open", "100").text


@pytest.mark.parametrize(
    ("settings", "stages"),
    [
        ({"source": "matrix", "probe": "A B"}, ["1/2 × ?", "× 1/10", "1/20"]),
        ({"source": "matrix", "section": "future"}, ["43/50", "5/6", "0.8"]),
        ({"source": "matrix", "matrix": "drunkard", "section": "ends"}, ["3/2", "t▲13", "3/4"]),
        (
            {"source": "hidden", "hidden": "boxes", "worked": 1},
            ["0.28", "0.1104", "0.052836", "0.130218"],
        ),
    ],
)
def test_the_answer_is_revealed_step_by_step(settings, stages):
    page = markov(presenting=True, **settings)
    for step in range(len(stages) + 1):
        page.session.change(Lesson, revealed={"markov": step})
        text = page.run().text
        assert [words for words in stages[step:] if words in text] == []
        assert not step or stages[step - 1] in text


def test_the_exports_hold_the_working():
    settings = MarkovSettings().with_chain("drunkard")
    text = markdown(settings)
    assert "1 × 1/2 × 1/2 × 1/2 = 1/8" in text and "| Long run | 3/4 |" in text
    assert "| 1 | 3/2 | 1 | 1/2 |" in text
    assert "p₂(1) = 1/2 × 1/2 = 1/4" in text and "π(2) = π(1) × 1/2 + π(3) × 1/2" in text
    assert "ends in 0 with probability 3/4 = 0.75" in text
    text = markdown(MarkovSettings().with_chain("boxes"))
    assert "| 3 | 0.7 | 0.3 |" in text
    assert "0.130218" in text and "3 → 3 → 3" in text


@pytest.mark.parametrize(("version", "states"), [(1, ("a", "b", "b;")), (2, ("a", "b"))])
def test_an_old_text_is_read_as_it_was(version, states):
    chain = current_chain(stored(version, text="a b;\na b")).chain
    assert chain.states == states
    assert chain.counts.sum() == (3 if version == 1 else 2)


@pytest.mark.parametrize(
    "chain",
    [
        {"typed": "umbrella"},
        {"hidden": "nothing"},
        {"typed": {"states": ["a", "b"], "rows": [["1"]]}},
        {"hidden": {"states": ["a"], "rows": [["1"]]}},
        {"own": [{"typed": {"states": [], "rows": []}}]},
    ],
)
def test_a_stored_chain_that_is_out_of_shape_is_refused(chain):
    with pytest.raises(InputError, match="altered"):
        stored(2, **chain)


def test_a_path_and_the_long_run_each_have_their_own_start():
    page = markov(source="matrix", probe="A B", section="future").click("future", ["opening", "1"])
    assert "1/2 × 1/10 = 1/20" in page.choose("Section", "Path probability").text
    assert "1 × 1/10 = 1/10" in page.click("path", ["opening", "given"]).text
    # Two steps from B: 1/2 × 9/10 + 1/2 × 1/2.
    assert "7/10" in page.choose("Section", "n-step and stationary").text
    assert "the first state is given" not in page.text


def test_the_switch_comes_back_to_the_sequence_as_it_was_read():
    page = markov().choose("Read the sequence as", "Single characters")
    page.choose("Chain from", "Hidden Markov model (HMM)")
    assert page.app.header[0].value == "Hidden Markov model (HMM)" and not page.app.radio
    page.choose("Chain from", "Sequence")
    assert page.app.header[0].value == "Markov chains"
    assert page.session.lesson.markov.source == "characters"


@pytest.mark.parametrize("kind", ["sequence", "chain", "hmm"])
def test_a_blank_says_what_to_type_and_warns_of_nothing(kind):
    page = markov()
    assert "Type or paste" not in page.text
    assert "Type or paste" in page.new(kind).text
    assert "notice warning" not in "".join(page.sent("html"))


@pytest.mark.parametrize(("text", "warns"), [("s", False), ("sun", False), ("sun\nrain", True)])
def test_the_first_word_of_a_sequence_draws_no_warning(text, warns):
    assert ("notice warning" in "".join(markov(text=text).sent("html"))) == warns
