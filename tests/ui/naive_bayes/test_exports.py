import html
import math
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from markdown_it import MarkdownIt

from explorer.figures import latex
from explorer.lesson import Lesson
from explorer.models.core.options import Options
from explorer.tables.samples import catalogue
from explorer.ui.naive_bayes.figures.script import script
from explorer.ui.session import Session
from tests.documents import exported
from tests.lessons import uploaded

ODD = "a_b,$x$,'''\\,y\nYes,1.5,<b>,>50K\nyes,2.5,100%,>50K\nyes,3.5,<b>,#1\nNo,5.5,\\end{x},#1\n"


def odd():
    lesson = uploaded("odd.csv", ODD.encode())
    return lesson.with_own(
        lesson.data.with_column("a_b", merge_case=False).with_role("$x$", "bins")
    )


@pytest.mark.parametrize(
    "lesson",
    [
        Lesson.opening(),
        Lesson.opening("penguins"),
        Lesson.opening("spam_zh"),
        odd(),
    ],
)
def test_the_script_reproduces_the_page(lesson):
    model, names = Session(lesson, "en").model(), {}
    exec(script(model, lesson.data.table, lesson.query, lesson.options), names)
    assert names["answer"].joint == model.explain(lesson.query).joint


def test_users_text_stays_text():
    assert "p('''\\ = &lt;b&gt; | y = &gt;50K) = 2/5" in MarkdownIt().render(
        exported("naive_bayes", odd(), "md")
    )
    tex = exported("naive_bayes", odd(), "tex")
    assert r"p(a\_b=Yes \textbar{} y=\#1) = 1/5" in tex
    assert r"p(\$x\$=" in tex


SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


def number(text):
    """Such as 2/9, (2/9)³ and 5.372×10⁻⁵."""
    if raised := re.fullmatch(r"\((.*)\)(.+)", text):
        return number(raised[1]) ** int(raised[2].translate(SUPERSCRIPTS))
    above, _, below = text.replace("×10", "e").translate(SUPERSCRIPTS).partition("/")
    return Fraction(above) / Fraction(below or 1)


def markdown_lines(lesson):
    text = MarkdownIt().render(exported("naive_bayes", lesson, "md"))
    return [html.unescape(line) for line in re.findall("<li>(.*)</li>", text)]


def latex_lines(lesson):
    text = exported("naive_bayes", lesson, "tex")
    for mark in "×≈÷α|⁰¹²³⁴⁵⁶⁷⁸⁹⁻":
        text = text.replace(latex._TEX[mark], mark)
    return re.findall(r"\\item\{\} (.*)", text)


def html_lines(lesson):
    page = exported("naive_bayes", lesson, "html")
    products = re.findall('<div class="product".*?>(.*?)</div>', page)
    text = re.sub("<small.*?>.*?</small>", "", "\n".join(products))
    return [f"p = {line}" for line in re.sub("<.*?>", "", text).splitlines()]


def answer_of(lesson):
    return Session(lesson, "en").model().explain(lesson.query)


def smoothed(key, text_model="multinomial"):
    return replace(Lesson.opening(key), options=Options(1, text_model=text_model))


@pytest.mark.parametrize("lines_of", [markdown_lines, latex_lines, html_lines])
@pytest.mark.parametrize("text_model", ["multinomial", "bernoulli"])
@pytest.mark.parametrize("key", catalogue())
def test_the_listed_factors_multiply_to_the_stated_product(lines_of, key, text_model):
    lesson = smoothed(key, text_model)
    sums = [re.search(r"= ([^=]* × [^=≈]*) [=≈] (\S+)", line) for line in lines_of(lesson)]
    stated = [(found[1].split(" × "), number(found[2])) for found in sums if found]
    assert len(stated) >= len(answer_of(lesson).joint)
    for factors, product in stated:  # a decimal has four digits
        assert abs(math.prod(map(number, factors)) / product - 1) < 0.003


@pytest.mark.parametrize("lines_of", [markdown_lines, latex_lines, html_lines])
def test_mannings_working_is_the_same_in_every_export(lines_of):
    multinomial = "\n".join(lines_of(smoothed("china"))).replace("(2/9)3", "(2/9)³")
    assert "(2/9)³ × 2/9 × 2/9 = 32/59049" in multinomial
    # The three absent words each give 1 − 1/3.
    assert "2/3 × 2/3 × 2/3 × 8/27 = 64/729" in "\n".join(lines_of(smoothed("china", "bernoulli")))


def test_alpha_is_stated_even_where_nothing_is_counted():
    assert "α = 1" in exported("naive_bayes", smoothed("iris"), "md")
