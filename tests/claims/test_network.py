"""The figures are Russell and Norvig's for the alarm and the sprinkler, or worked by hand."""

import html
import re
from dataclasses import replace

import pytest

from explorer.lesson.markov import MarkovSettings
from explorer.lesson.network import BLANK, CHAIN, FROM_TABLE, NetworkSettings
from explorer.models.markov.samples import chains
from explorer.models.networks.samples import networks
from explorer.ui.network.page import SECTIONS
from explorer.ui.shell.links import link_to
from tests.claims.pages import claims, opening
from tests.documents import exported
from tests.shown import Shown

BURGLARY, EARTHQUAKE, ALARM, JOHN, MARY = "01234"
EFFECTS = {
    "nothing": "Nothing is observed yet",
    "moved": "the largest change is in",
    "still": "changed no node",
    "away": "Explaining away",
    "impossible": "is impossible",
}


def network(sample="lesson", **settings):
    return Shown.of("network", opening(sample, network=NetworkSettings(**settings)))


def pressed(page, *actions):
    for action in actions:
        page.click("network", list(action))
    return page


def observed(page, *nodes):
    return pressed(page, *(("value", node, "0") for node in nodes))


def typed(page, cells):
    for action, text in cells.items():
        pressed(page, (*action.split(), text))
    return page


def two_nodes(b_given_a="1/2", b_given_not_a="10%"):
    page = pressed(network(start=BLANK, section="build"), ("from", "0"), ("node", "1"))
    typed(page, {"cell 0 0 0": "1/4", "cell 1 0 0": b_given_a, "cell 1 1 0": b_given_not_a})
    return page.choose("Section", "Observe")


@pytest.mark.parametrize(
    ("nodes", "claim", "figure"),
    [
        ([], "nothing", "0.1%"),
        ([JOHN, MARY], "moved", "28.4%"),
        ([ALARM], "moved", "37.4%"),
        ([ALARM, EARTHQUAKE], "away", "from 0.1% to 37.4%"),
        ([BURGLARY, EARTHQUAKE, ALARM, JOHN], "still", "70.0%"),
    ],
)
def test_what_an_observation_did(nodes, claim, figure):
    text = observed(network(), *nodes).text
    assert claims(text, EFFECTS) == {claim}
    assert figure in text


def test_a_second_click_takes_an_observation_back():
    assert claims(observed(network(), JOHN, JOHN).text, EFFECTS) == {"nothing"}


def test_a_network_is_built_from_blank():
    # p(A | B) = (1/4 × 1/2) ÷ (1/4 × 1/2 + 3/4 × 1/10) = 5/8
    assert "from 25.0% to 62.5%" in observed(two_nodes(), "1").text


def test_impossible_evidence_is_named():
    assert claims(observed(two_nodes("0", "0"), "1").text, EFFECTS) == {"impossible"}


def test_an_unfinished_table_is_named_and_its_text_stays():
    page = two_nodes("150%")
    assert "not finished, so they and their descendants are left out: B" in page.text
    assert "not finished" not in two_nodes().text
    assert page.session.lesson.network.edited.nodes[1].rows[0][0] == "150%"


def test_a_cycle_is_refused_and_changes_nothing():
    page = pressed(network(section="build"), ("edge", JOHN, BURGLARY))
    assert "cycle" in page.text and not page.session.lesson.network.edited


@pytest.mark.parametrize("first", [EARTHQUAKE, ALARM])
def test_any_order_gives_the_books_answer(first):
    page = observed(network(), JOHN, MARY).choose("Section", "Variable elimination")
    assert "0.00059224" not in page.text
    assert "0.00059224" in pressed(page, ("sum out", first), ("finish",)).text


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ([], "Blocked at Alarm: it is a collider"),
        ([ALARM], "Open: Alarm is a collider (two arrows meet there), and is given"),
        ([JOHN], "its descendant John calls is given"),
    ],
)
def test_two_causes_are_independent_until_an_effect_is_given(given, reason):
    text = pressed(network(section="independence"), *(("node", i) for i in given)).text
    assert reason in text
    assert ("They are d-separated" in text) == (not given)


def test_a_chain_forgets_its_past_given_its_present():
    page = network(start=CHAIN, section="independence")
    assert "Open: no node on it is given" in page.text
    assert "Blocked at x₂, which is given" in pressed(page, ("node", "1")).text


def test_naive_bayes_as_a_network_gives_the_first_pages_answer():
    assert "79.5%" in network("play_tennis", start="naive").text  # Mitchell's 0.795


@pytest.mark.parametrize("start", ["naive", "tree"])
def test_a_click_is_said_to_part_from_the_query_and_one_more_follows_it_again(start):
    page = network("play_tennis", start=start)
    first = page.text
    assert "observations follow the first page's query" in first and "no longer" not in first
    assert "no longer follow the first page's query" in pressed(page, ("value", "1", "1")).text
    assert ["follow"] in page.choose("Section", "Variable elimination").actions("network")
    assert pressed(page, ("follow",)).choose("Section", "Observe").text == first


def test_a_network_that_has_no_query_says_nothing_of_following_one():
    assert "follow" not in observed(network(), JOHN).text
    assert "follow" not in observed(network(start="columns"), "0").text


def test_the_learnt_tree_is_smoothed():
    text = network("play_tennis", start="tree").text
    assert "α = 1" in text and "impossible" not in text


def test_removing_a_node_keeps_the_other_observations():
    page = observed(network(), JOHN, MARY).choose("Section", "Build")
    pressed(page, ("remove node", JOHN)).choose("Section", "Observe")
    assert "Mary calls = yes ×" in page.text and "John" not in page.text


def test_each_network_that_was_set_aside_comes_back_with_its_observations():
    page = observed(two_nodes(), "1")
    first = page.text
    typed(page.new("network"), {"name 0": "C", "cell 0 0 0": "1/3"})
    second = observed(page.choose("Section", "Observe"), "0").text
    assert page.open_work("A, B").text == first
    assert page.choose("Make a network from", "Naive Bayes").open_work("C, B").text == second


@pytest.mark.parametrize(("days", "is_cut"), [(2, False), (5, True)])
def test_a_hidden_chain_has_its_observed_nodes(days, is_cut):
    umbrella = chains()["umbrella"].typed["en"]
    hidden = replace(umbrella, seen=f"{umbrella.symbols[0]} " * days)
    lesson = opening(markov=MarkovSettings("hidden", hidden=hidden), network=NetworkSettings(CHAIN))
    text = Shown.of("network", lesson).text
    assert "o₄" in text and ("Only the first 4 of the 5" in text) == is_cut
    assert is_cut or "88.3%" in text  # Russell and Norvig's rain, after two umbrellas
    assert "observations follow the chain's symbols" in text
    assert "no longer follow the chain's" in observed(Shown.of("network", lesson), "0").text


def test_a_link_shows_a_network_of_ones_own():
    page = observed(two_nodes(), "1")
    assert Shown.at("network", link_to(page.session).query).text == page.text


def test_each_export_has_the_answer_and_keeps_a_name_as_text():
    page = typed(observed(network(), JOHN, MARY).choose("Section", "Build"), {"name 2": "<b>$_"})
    for suffix in ("html", "tex", "md"):
        text = exported("network", page.session, suffix)
        assert "0.00059224" in text and "<b>$_" not in text


@pytest.mark.parametrize("start", [*networks(), BLANK, CHAIN, *FROM_TABLE])
@pytest.mark.parametrize("sample", ["penguins", "breast_cancer", "china"])
def test_every_start_draws_in_every_section(start, sample):
    lesson = opening(sample)
    for section in SECTIONS:
        page = Shown.of("network", replace(lesson, network=NetworkSettings(start, section=section)))
        assert page.actions("network")


def test_removing_a_parent_says_which_rows_its_children_keep():
    page = pressed(network(section="build"), ("remove node", BURGLARY))
    assert "keep the rows in which it is “yes”" in page.session.deletion.message
    assert pressed(network(section="build"), ("remove node", JOHN)).session.deletion is None


def part(page, pattern):
    """Return the text of each match in the page's HTML."""
    found = re.findall(pattern, page.components["network"]["html"])
    return [html.unescape(re.sub("<[^>]+>", "", text)) for text in found]


def test_a_table_is_shown_and_a_click_on_a_name_shows_another():
    page = network()
    assert part(page, "<caption.*?>(.*?)</caption>") == ["p(Alarm | Burglary, Earthquake)"]
    assert "Burglary=no, Earthquake=yes0.290.71" in part(page, "<tr>(.*?)</tr>")
    pressed(page, ("node", JOHN))
    assert part(page, "<caption.*?>(.*?)</caption>") == ["p(John calls | Alarm)"]
    assert "Alarm=no0.050.95" in part(page, "<tr>(.*?)</tr>")
    assert part(page, 'class="box +chosen".*?<title>(.*?)</title>') == ["John calls"]


def test_an_unfinished_table_is_not_shown():
    page = pressed(two_nodes("150%"), ("node", "1"))
    assert part(page, "<caption.*?>(.*?)</caption>") == []
    assert part(pressed(page, ("node", "0")), "<caption.*?>(.*?)</caption>") == ["p(A)"]


def test_only_a_parent_is_listed_as_one():
    page = network(start=BLANK, section="build")
    assert "has no parents.Add a parent:+ B" in page.text and "Parents:" not in page.text
    text = pressed(page, ("edge", "1", "0")).text
    assert "Parents:B ×" in text and "no parents" not in text and "Add a parent" not in text


@pytest.mark.parametrize("start", FROM_TABLE)
@pytest.mark.parametrize("sample", ["iris", "penguins", "breast_cancer"])
def test_no_interval_is_cut_off(sample, start):
    labels = part(network(sample, start=start), "<text.*?>(.*?)</text>")
    assert labels and [label for label in labels if "…" in label] == []


def test_a_name_too_long_for_any_node_is_cut():
    page = typed(network(section="build"), {"name 0": "long " * 12})
    assert part(page, "<text.*?>(.*?)</text>")[0].endswith("…")


@pytest.mark.parametrize("node", range(5))
def test_a_power_of_ten_has_four_digits(node):
    page = network("iris", start="naive", node=node)
    table = " ".join(part(page, "<td>(.*?)</td>"))
    pressed(page.choose("Section", "Variable elimination"), ("finish",))
    text = " ".join([table, *part(page, "<td>(.*?)</td>")])
    assert "×10⁻" in text
    assert re.findall(r"\d\.\d{4,}×10|\de-\d", text) == []


def test_only_a_given_node_is_listed_as_one():
    page = network(section="independence")
    assert "No node is given.Add a condition:+ Alarm" in page.text and "Given:" not in page.text
    text = pressed(page, ("node", ALARM)).text
    assert "Given:Alarm ×Add a condition:+ John calls" in text and "No node is given" not in text
