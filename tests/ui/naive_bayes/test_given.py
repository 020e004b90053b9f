import html
import re
from dataclasses import replace
from fractions import Fraction
from fractions import Fraction as F

import pytest

from explorer import InputError
from explorer.lesson import Lesson
from explorer.lesson.given import BLANK, GivenSettings
from explorer.lesson.opening import read_dataset
from explorer.models.given.natural import natural_frequencies
from explorer.models.given.reading import read
from explorer.models.given.templates import problems
from explorer.models.given.typed import TypedFeature, TypedModel
from explorer.storage import lessons
from explorer.tables.dataset import Dataset
from explorer.tables.files.records import FileFormat
from explorer.tables.samples import catalogue
from explorer.ui.controls.export import FORMATS, rendered
from explorer.ui.controls.given import on_show
from explorer.ui.naive_bayes import export
from explorer.ui.session import Session
from explorer.ui.shell.links import link_to
from tests.shown import Shown


def starting(start, lesson=None):
    return Shown.of("", replace(lesson or Lesson.opening(), given=GivenSettings().starting(start)))


def typed_in(page, cells):
    for label, text in cells.items():
        page.type("given", label, text)
    return page


def answer_of(session):
    reading = read(on_show(session)[0])
    return reading.model.explain(reading.query)


def marked(page):
    cells = re.findall(r'aria-label="([^"]*)" aria-invalid', page.components["given"]["html"])
    return [html.unescape(label) for label in cells]


@pytest.mark.parametrize("sample", ["lesson", "li_hang", "watermelon", "play_tennis", "iris"])
@pytest.mark.parametrize("alpha", [0, 0.5])
def test_a_tables_own_counts_give_its_own_answer(sample, alpha):
    lesson = Lesson.opening(sample)
    session = Session(replace(lesson, options=replace(lesson.options, alpha=alpha)), "en")
    counted = session.model().explain(lesson.query)
    assert answer_of(session).posterior == pytest.approx(counted.posterior, abs=1e-6)


def test_every_sample_can_be_switched_to_probabilities():
    for sample in catalogue():
        page = starting(None, Lesson.opening(sample))
        data = page.session.lesson.data
        too_much = bool(data.columns_of("text")) or len(data.columns_of("number")) > 24
        assert ("too many values to type" in page.text) == too_much


def test_a_blank_table_has_no_rows_to_start_from():
    assert not starting(BLANK).app.button("from-rows").disabled
    assert starting(BLANK, Lesson(Dataset.blank())).app.button("from-rows").disabled


def test_what_if_this_were_a_half():
    page = typed_in(starting(None), {"p(特征1=2 | y=0)": "1/2"})
    assert "5/10 × 1/2 × 3/5 = 0.15" in page.text
    assert not marked(page)  # the last value has given way
    page.session.undo()
    assert "5/10 × 2/5 × 3/5 = 0.12" in page.run().text


def test_a_problem_is_typed_from_blank():
    page = starting(BLANK)
    assert "Type each class's prior" in page.text
    assert "only the prior" in typed_in(page, {"p(y=A)": "90%"}).text
    assert "The query needs cells of “x1”" in typed_in(page, {"p(x1=1 | y=A)": "0.2"}).text
    assert "90% × 0.2 = 0.18" in typed_in(page, {"p(x1=1 | y=B)": "2/5"}).text
    assert answer_of(page.session).posterior == {"A": F(9, 11), "B": F(2, 11)}


def test_a_wrong_cell_is_marked_and_kept():
    page = typed_in(starting("medical_test"), {"p(test=positive | y=ill)": "98"})
    assert marked(page) == ["p(test=positive | y=ill)"]
    assert "add the % sign" in page.text and "The answer is" not in page.text
    assert 'value="98"' in page.components["given"]["html"]


def test_a_column_that_misses_one_says_by_how_much():
    page = starting("medical_test")
    assert "do not sum to 1" not in page.text
    typed_in(page, {"p(test=negative | y=ill)": "0.12"})
    assert "y=ill: They sum to 1.1, which is 0.1 too much." in page.text
    assert "do not sum to 1" in page.text and "20.9%" in page.text
    assert "sum to" not in typed_in(page, {"p(test=negative | y=ill)": "2%"}).text


def test_a_deviation_is_squared():
    page = starting("dividend")
    assert "75.2%" in page.text
    page.click("given", ["form", "0", "deviation"])
    typed_in(page, {"σ(profit | y=yes)": "6", "σ(profit | y=no)": "6"})
    assert "75.2%" in page.text
    assert marked(typed_in(page, {"σ(profit | y=no)": "-6"})) == ["σ(profit | y=no)"]


def test_the_query_and_the_losses_follow_their_names():
    page = starting("cells")
    assert "The decision is “treat”" in page.text
    typed_in(page, {"Name of class 1": "abnormal"})  # for a moment both have one name
    assert marked(page) == ["Name of class 2"]
    typed_in(page, {"Name of class 1": "ω1", "Name of class 2": "ω2", "Value 1 of x": "this"})
    assert "The decision is “treat”" in page.text and "p(y=ω1" in page.text
    assert answer_of(page.session).given == {"x": "this"}


def test_removing_a_value_keeps_the_query_on_its_own():
    page = starting(None).click("given", ["remove value", "1", "0"])
    assert answer_of(page.session).given["特征2"] == "80"
    page.click("given", ["remove value", "1", "1"])
    assert "特征2" not in answer_of(page.session).given


def test_a_zero_is_named_without_talk_of_rows():
    page = starting("medical_test")
    assert "one zero" not in page.text
    typed_in(page, {"p(test=positive | y=well)": "0"})
    assert "p(test=positive | y=well) = 0: one zero" in page.text and "Laplace" not in page.text


def test_natural_frequencies():
    page = starting("medical_test")
    # 80 × 0.98 = 78.4, and 9,920 × 0.03 = 297.6.
    assert "So 376 have test=positive: 78 of class ill, 298 of class well." in page.text
    assert "Of 10,000 cases" in page.text and "Rounded" in page.text
    assert "Rounded" not in starting("cells").text
    assert "cases" not in starting(None).text  # which has two features
    found = natural_frequencies(answer_of(typed_in(page, {"p(y=ill)": "1/100,000"}).session))
    assert (found.cases, found.in_class) == (10**6, (10, 999_990))


def test_typed_work_outlasts_samples_and_reaches_links():
    page = typed_in(starting("medical_test"), {"p(y=ill)": "0.5"})
    link = link_to(page.session)
    assert "0.5 × 0.98" in Shown.at("", link.query).text
    page.choose("Examples", "Cells, at least risk").choose("Examples", "Play tennis")
    assert not page.session.lesson.given.on
    assert "0.5 × 0.98" in page.open_work("ill, well").text


def test_a_problem_speaks_the_readers_language_until_it_is_edited():
    page = starting("medical_test").choose("x¹ test", "negative")
    assert not page.session.lesson.given.edited
    page.session.language = "zh"
    assert "检验=阴性" in page.run().text


def test_an_uploads_names_stay_out_of_the_link():
    data = read_dataset("mine.csv", b"secret,y\nu,a\nu,a\nv,b\nu,b\n", FileFormat())
    page = typed_in(starting(None, Lesson().with_own(data)), {"p(y=a)": "0.1"})
    link = link_to(page.session)
    assert link.left_out == "private"
    assert b"secret" not in lessons.unpacked(link.query.split("s=")[1])
    page.session.change(Lesson, shares_table=True)
    assert "0.1 × " in Shown.at("", link_to(page.session).query).text


def test_a_stored_model_of_the_wrong_shape_is_refused():
    own = {"classes": ["a", "b"], "prior": ["1/2", ""]}
    feature = {"name": "x", "values": ["u"], "rows": [["1"]]}
    with pytest.raises(InputError, match="altered"):
        lessons.from_state({"version": 2, "given": {"own": [{**own, "features": [feature]}]}})


@pytest.mark.parametrize(
    ("key", "posterior"), [("medical_test", "49/235"), ("cells", "9/11"), ("dividend", "75.2%")]
)
def test_the_exports(key, posterior):
    written = exported(problems()[key].typed["en"])
    for text in (written["HTML"].split("</style>")[1], written["Markdown"]):
        assert posterior in text and "α" not in text and "g(x)" not in text
    reading = read(problems()[key].typed["en"])
    assert ran(written)["answer"].posterior == reading.model.explain(reading.query).posterior


def exported(typed, pair=None):
    settings = replace(GivenSettings(on=True).with_edit(typed), pair=pair)
    session = Session(replace(Lesson.opening(), given=settings), "en")
    document = export.document(session)
    files = {name: rendered(session, document, suffix) for suffix, name in FORMATS.items()}
    return {**files, "Python": export.program(session)}


def ran(written):
    names = {}
    exec(written["Python"], names)
    return names


def test_every_export_has_the_equation_that_was_asked_for():
    typed = problems()["medical_test"].typed["en"]
    written = exported(typed, typed.labels)
    for name in ("HTML", "LaTeX", "Markdown"):
        assert "3.4864" in written[name]  # ln(0.98 / 0.03)
    weights = sorted(ran(written)["g"].values.values())
    assert weights == pytest.approx([-3.8816, 3.4864], abs=1e-4)  # and ln(0.02 / 0.97)


def test_the_script_runs_on_probabilities_that_do_not_sum_to_1(capsys):
    rows = ("0.9", "0.2"), ("0.5", "0.5")
    test = TypedFeature("test", "table", values=("+", "-"), rows=rows, asked="0")
    typed = TypedModel(("a", "b"), ("0.5", "0.3"), (test,))
    names = ran(exported(typed, ("a", "b")))
    assert names["joint"] == {"a": Fraction(45, 100), "b": Fraction(6, 100)}
    assert names["answer"].posterior["a"] == Fraction(45, 51)
    ran(exported(replace(typed, prior=("0", "0"))))
    assert "no answer" in capsys.readouterr().out


def test_one_section_is_open_at_a_time_and_a_problem_opens_on_its_losses():
    page = starting("cells")
    assert "and the true class is" in page.text
    page.choose("Section", "Equation")
    assert "g(x)" in page.text and "and the true class is" not in page.text
    assert "and the true class is" not in starting("medical_test").text


def test_a_students_number_is_checked_against_the_given_model():
    def said(number):
        lesson = Lesson.opening()
        checked = replace(lesson, first_page=replace(lesson.first_page, checked=number))
        page = starting("medical_test", checked).choose("Section", "Check my answer")
        return " ".join(text.value for text in page.app.text)

    assert "✓ That is p(y=ill | x)" in said("0.209")
    assert "✗ That is p(y=ill | x)" in said("98/101")  # 0.98 ÷ (0.98 + 0.03), with no prior
