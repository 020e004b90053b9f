"""Every page's document, in the three formats."""

import html
import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from streamlit.testing.v1 import AppTest

from explorer import InputError
from explorer.figures import latex
from explorer.figures.document import Formulas
from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.examples import BLANKS
from explorer.lesson.given import BLANK, GivenSettings
from explorer.lesson.graph import GraphSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.network import NetworkSettings
from explorer.lesson.pages import PAGES
from explorer.lesson.practice import Attempt, PracticeSettings
from explorer.lesson.questions import Question
from explorer.locales import language
from explorer.models.plane.samples import gaussian_samples
from explorer.ui.controls.export import FORMATS
from explorer.ui.independence import export as independence
from explorer.ui.session import Session
from tests.claims.pages import opening, table
from tests.documents import exported
from tests.shown import Shown
from tools import compile_latex

TENNIS = replace(
    Lesson.opening("play_tennis"),
    query={"Outlook": "Sunny", "Temperature": "Cool", "Humidity": "High", "Wind": "Strong"},
)
PARABOLA = BoundarySettings(given=True, gaussians=gaussian_samples()["parabola"].typed)


def words(page, lesson, suffix):
    """Read an export as its reader sees it."""
    text = exported(page, lesson, suffix)
    if suffix == "tex":
        for mark in "×→μ|−":
            text = text.replace(latex._TEX[mark], mark)
        return text.replace(r"\%", "%")
    body = text.split("</style>")[1] if suffix == "html" else MarkdownIt().render(text)
    return html.unescape(re.sub("<[^>]+>", "", body))


def solving(helped=0, **settings):
    """Ask for the working of Mitchell's query, with some help opened at every step."""
    lesson = replace(TENNIS, practice=PracticeSettings("query", **settings))
    exercise = Question.of(lesson).exercise("en")
    attempt = Attempt(
        lesson.practice.name_of(exercise), {}, dict.fromkeys(exercise.values(), helped)
    )
    return replace(lesson, practice=replace(lesson.practice, attempts=(attempt,)))


BOOKS = [
    # Mitchell, Machine Learning, 6.9.1: 0.0206 against 0.0053, and a posterior of 0.795.
    ("naive_bayes", TENNIS, ["5/14 × 3/5 × 1/5 × 4/5 × 3/5 = 18/875", "79.5%"]),
    ("independence", replace(TENNIS, graph=GraphSettings(edges=())), ["18/875", "79.5%"]),
    ("practice", solving(helped=2), ["5/14 × 3/5 × 1/5 × 4/5 × 3/5 = 18/875"]),
    # The same table: 3 of the 5 days without tennis are sunny, and Outlook has 3 values.
    ("priors", TENNIS, ["3/5 → 4/8"]),
    # Leaving one of its 14 days out, the commonest class is still Yes, and is right on 9.
    ("evaluate", TENNIS, ["64.3%"]),
    # Mitchell, 6.2.1: 0.0078 against 0.0298.
    ("naive_bayes", opening(given=GivenSettings().starting("medical_test")), ["0.00784", "49/235"]),
    # Duda, Hart and Stork, Pattern Classification, chapter 2, example 1.
    ("boundaries", opening(boundaries=replace(PARABOLA, pair=("", ""))), ["μ = (3, 6)", "0.1875"]),
    # Russell and Norvig: a burglary, given that John and Mary call.
    (
        "network",
        opening(network=NetworkSettings(evidence=((3, 0), (4, 0)))),
        ["0.00059224", "0.2842"],
    ),
    # Grinstead and Snell, the drunkard's walk.
    ("markov", opening(markov=MarkovSettings().with_chain("drunkard")), ["probability 3/4", "3/2"]),
    # Li Hang, examples 10.2 and 10.3.
    ("markov", opening(markov=MarkovSettings().with_chain("boxes")), ["0.130218", "3 → 3 → 3"]),
]


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(("page", "lesson", "numbers"), BOOKS)
def test_every_format_has_the_books_numbers(page, lesson, numbers, suffix):
    text = words(page, lesson, suffix)
    assert [number for number in numbers if number not in text] == []


def test_every_page_is_checked_against_a_book_and_compiled():
    pages = {page.package.split(".")[-1] for page in PAGES.values()}
    assert {page for page, *_ in BOOKS} == set(compile_latex.PAGES) == pages


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("page", compile_latex.PAGES)
def test_latex_has_a_command_for_each_of_our_symbols(page, code):
    before = language.get()
    try:
        sources = [latex.as_latex(built) for _name, built in compile_latex.documents(page, code)]
    finally:
        language.set(before)
    assert sources
    assert set(re.findall(r"\\orcode\{(.)\}", "".join(sources))) <= set("ж😀")


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    ("lesson", "is_solved"),
    [
        (solving(helped=2), True),
        (solving(helped=1), False),
        (solving(helped=2, solutions=False), False),
        (replace(solving(), presenting=True), False),
        (replace(solving(), presenting=True, revealed={"practice": 99}), True),
        (replace(solving(solutions=False), presenting=True, revealed={"practice": 99}), False),
    ],
)
def test_practice_exports_only_the_solutions_on_show(lesson, is_solved, suffix):
    assert ("18/875" in words("practice", lesson, suffix)) == is_solved


@pytest.mark.parametrize(
    "settings",
    [
        GraphSettings(),
        GraphSettings(edges=None),
        GraphSettings(section="tree"),
        GraphSettings(edges=(("Outlook", "Wind"), ("Humidity", "Outlook"))),
        GraphSettings(edges=(), copied="Wind", copies=2),
        GraphSettings(columns=("Wind", "Outlook")),
    ],
)
def test_independence_exports_the_working_on_screen(settings):
    page = Shown("independence.page", replace(TENNIS, graph=settings))
    blocks = independence.document(page.session).leaves()
    products = [str(block) for block in blocks if isinstance(block, Formulas) and "×" in str(block)]
    assert products
    assert all(product in page.components["network"]["html"] for product in products)


@pytest.mark.parametrize(
    ("page", "lesson", "advice"),
    [
        ("naive_bayes", opening(given=GivenSettings().starting(BLANK)), ""),
        (
            "boundaries",
            replace(TENNIS, boundaries=BoundarySettings(own_data=True)),
            "number column",
        ),
        ("network", opening(network=NetworkSettings(BLANK)), "Fill them in"),
        ("independence", Lesson.opening("spam_en"), "cannot use text"),
        ("markov", opening(markov=MarkovSettings("words", text="")), ""),
        ("practice", opening(practice=PracticeSettings(is_set=True, variants=True)), "your name"),
        ("evaluate", table("x,y", ["a,", "b,"]), ""),
        ("priors", table("x,y", ["a,", "b,"]), ""),
    ],
)
def test_a_page_with_nothing_to_work_out_says_why(page, lesson, advice):
    with pytest.raises(InputError, match=advice or None):
        exported(page, lesson, "md")


def test_a_button_with_nothing_to_export_says_why():
    app = AppTest.from_string("from explorer.ui.shell.app import main; main()", default_timeout=60)
    app.session_state["session"] = Session(BLANKS["probabilities"].change(Lesson.opening()), "en")
    app.run().button("save-and-export").click().run().button("export-md").click().run()
    notices = [element.proto for element in app.get("bidi_component")]
    assert [notice for notice in notices if notice.id.endswith("nothing-to-export")]
