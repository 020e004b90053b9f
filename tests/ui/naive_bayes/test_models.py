"""The first page under each model that Options or Evaluate can choose."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from explorer.lesson import Lesson
from explorer.models.classifiers.choice import MODELS
from explorer.models.core.options import Options
from explorer.ui.naive_bayes import export, models
from explorer.ui.session import Session
from tests.documents import exported
from tests.lessons import uploaded
from tests.shown import Shown


def under(model, lesson, alpha=1, query=None):
    lesson = Lesson.opening(lesson) if isinstance(lesson, str) else lesson
    options = replace(lesson.options, model=model, alpha=alpha)
    return replace(lesson, options=options, query=lesson.query if query is None else query)


def tennis(model="aode", alpha=1):
    return under(model, "play_tennis", alpha, {"Outlook": "Sunny", "Wind": "Strong"})


def test_aode_shows_each_parents_product_and_their_mean():
    """By hand: 3 of the 14 days are sunny with no play, and 1 of those 3 has a strong wind."""
    page = Shown.of("", tennis())
    assert "With “Outlook” as the parentp(x¹, y) × p(x⁴|x¹, y)" in page.text
    assert "4/20 × 2/5 = 0.08 = 2/25" in page.text
    assert "(2/25 + 2/27) ÷ 2 = 52/675" in page.text
    assert "(3/40 + 2/27) ÷ 2 = 161/2160" in page.text
    assert "p(Outlook, y)" in page.text and "p(Wind | Outlook=Sunny, y)" in page.text

    page.click("working", ["parent", "Wind"])
    assert "4/18 × 2/6 = 2/27" in page.text
    assert "p(Outlook | Wind=Strong, y)" in page.text

    page.click("working", ["factor", "No", "Outlook"])
    assert "rows of class No with Wind = Strong (3)" in page.text


def test_an_export_of_aode_writes_out_every_parent():
    text = exported("naive_bayes", tennis(), "md")
    assert text.startswith("# AODE")
    assert "p(Outlook=Sunny, y=No) = 4/20" in text
    assert "y=No\\: 4/18 × 2/6 = 2/27" in text
    assert "p(x, y=No) = (2/25 + 2/27) ÷ 2 = 52/675" in text


def test_parents_that_are_not_on_show_are_added_into_one_number():
    """Ten equal columns: each product is (2+1)/(3+4) × ((2+1)/(2+2))⁹ = 0.03218."""
    header = ",".join([*"abcdefghij", "y"])
    rows = ["u," * 10 + "yes", "u," * 10 + "yes", "v," * 10 + "no"]
    lesson = uploaded("wide.csv", "\n".join([header, *rows]).encode())
    text = Shown.of("", under("aode", lesson)).text
    assert "0.03218 + 0.06436 (other columns: 2)) ÷ 10" in text


@pytest.mark.parametrize(("alpha", "is_undefined"), [(0, True), (1, False)])
def test_a_parents_value_that_a_class_never_has_is_explained(alpha, is_undefined):
    """The only row of class q with a=u has no b."""
    table = "a,b,y\nu,s,p\nv,t,p\nu,,q\nv,s,q\n"
    lesson = under("tan", uploaded("gaps.csv", table.encode()), alpha, {"a": "u", "b": "s"})
    text = Shown.of("", lesson).text
    assert ("p(b=s | a=u, y=q) is 0/0" in text) == is_undefined


@pytest.mark.parametrize(("outlook", "is_vetoed"), [("Overcast", True), ("Sunny", False)])
def test_aode_vetoes_a_class_only_if_every_product_is_zero(outlook, is_vetoed):
    lesson = under("aode", "play_tennis", 0, {"Outlook": outlook, "Wind": "Strong"})
    assert ("vetoes these classes: No" in Shown.of("", lesson).text) == is_vetoed


def test_tan_says_when_it_sums_over_a_parent():
    known = Shown.of("", under("tan", "play_tennis"))
    assert "summed over" not in known.text
    [(parent, child), *_] = known.session.chosen_model().edges
    lone = under("tan", "play_tennis", query={child: known.session.lesson.query[child]})
    assert parent in Shown.of("", lone).text.partition("summed over")[2]


def test_a_cut_column_has_a_histogram_and_its_cells_ask_for_numbers():
    """Weka cuts the petal's length at 2.45 and 4.75."""
    page = Shown.of("", under("cuts", "iris", 0))
    length = page.session.lesson.data.features[2]
    assert "(−∞, 2.45]" in page.text and "(2.45, 4.75]" in page.text
    assert "".join(page.sent("html")).count('class="curves histogram"') == 4
    [first, *_] = [own for own in page.actions("working") if own[::2] == ["cell", length]]
    page.click("working", first)
    assert page.session.lesson.query[length] == "2.45"
    assert f"p({length}=(−∞, 2.45] | y=setosa) = 50/50" in page.text


def test_gda_shows_its_moments_and_traces_only_complete_rows():
    """The means are (2, 3) and (7, 8), and the pooled scatter [[4, 6], [6, 10]] is divided by 2."""
    table = "a,b,y\n1,1,p\n3,5,p\n9,,p\n6,7,q\n8,9,q\n"
    lesson = uploaded("points.csv", table.encode())
    lesson = lesson.with_role("a", "number").with_role("b", "number")
    page = Shown.of("", under("gda", lesson))
    assert "x¹ a27x² b38" in page.text
    assert "the same in every classx¹x²x¹23x²35" in page.text
    page.click("working", ["factor", "p", "a"])
    assert "rows that it is estimated from: 2" in page.text


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("sample", ["penguins", "iris"])
def test_the_script_and_the_printed_page_follow_the_model(model, sample):
    session, names = Session(under(model, sample), "en"), {}
    if model != "logistic":  # which has no script
        exec(export.program(session), names)
        answer = session.chosen_model().explain(session.lesson.query)
        assert names["answer"].log_joint == pytest.approx(answer.log_joint)
    assert f"<h1>{MODELS[model]}</h1>" in exported("naive_bayes", session, "html")


@pytest.mark.parametrize("model", MODELS)
def test_the_reveal_steps_through_any_model(model):
    for step in range(4):
        lesson = replace(under(model, "iris"), presenting=True, revealed={"": step})
        assert "The answer is" not in Shown.of("", lesson).text


def test_a_model_that_cannot_be_fitted_leaves_a_way_back():
    page = Shown.of("", under("gda", "play_tennis", 0))
    assert "GDA needs a number column" in page.text
    page.click("working", ["naive"])
    assert "5/14 × 3/5 × 1/5 × 4/5 × 3/5" in page.text


@pytest.mark.parametrize(
    ("key", "before", "after"), [("tan", 0, 1), ("aode", 2, 2), ("cuts", 0, 0)]
)
def test_models_of_pairs_start_smoothed(key, before, after):
    session = Session(under("nb", "iris", before), "en")
    models.choose(session, key)
    assert session.lesson.options == Options(alpha=Fraction(after), model=key)


@pytest.mark.parametrize("suffix", ["md", "tex"])
def test_the_weighted_working_multiplies_out_to_its_stated_score(suffix):
    session = Session(under("weighted", "penguins"), "en")
    text = exported("naive_bayes", session, suffix)
    for written, plain in [(r"$\times$", "×"), (r"\textasciicircum{}", "^"), (r"$\approx$", "≈")]:
        text = text.replace(written, plain)
    line = re.search(r"s\(y=Chinstrap\) =(.*)", text.replace("\\", ""))[1]
    factors, stated = re.sub(r"\(other factors: \d+\)", "", line).split("≈")
    value = 1
    for factor in factors.split(" × "):
        base, _, exponent = factor.partition("^")
        value *= Fraction(base.strip("() ")) ** float(exponent or 1)
    score = session.chosen_model().explain(session.lesson.query).joint["Chinstrap"]
    assert "^" in factors and value == pytest.approx(score, rel=2e-3)
    assert float(re.match(r"[\d.]+(e-\d+)?", stated.strip())[0]) == pytest.approx(score, rel=2e-3)


def test_a_pairs_fraction_leads_to_its_rows():
    page = Shown.of("", under("weighted", "xor"))
    pair = next(action for action in page.actions("working") if "&" in str(action[-1]))
    label = page.session.chosen_model().explain(page.session.lesson.query).best[0]
    page.click("working", ["factor", label, pair[-1]])
    assert f"rows of class {label} (20)" in page.text and re.search(r"x2 = \d \(10\)", page.text)


def test_a_table_too_small_for_exponents_offers_one_that_is_not():
    page = Shown.of("", under("weighted", "lesson"))
    assert "too small to learn" in page.text and "50.0%" in page.text
    page.click("working", ["larger table"])
    assert "too small" not in page.text and page.session.lesson.options.model == "weighted"


def test_why_goes_from_the_prior_to_the_posterior():
    # 2/5 against 1/5 doubles the odds, and 3/5 against 1/5 triples them.
    text = Shown.of("", Lesson.opening()).choose("Section", "Why").text
    assert "Prior×1特征2=80×3特征1=2×2Posterior: 85.7%×6" in text
