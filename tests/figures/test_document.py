"""Each kind of block, in LaTeX and in Markdown."""

import html
import re

import pytest
from htpy import b, div, p, span, sup, svg, td, tr
from markdown_it import MarkdownIt

from explorer.figures.document import (
    Document,
    Formulas,
    Group,
    Heading,
    Paragraph,
    Picture,
    Subheading,
    Table,
    plain_text,
)
from explorer.figures.latex import as_latex
from explorer.figures.listings import card, row
from explorer.figures.markdown import as_markdown
from explorer.figures.palette import chip


def holding(*content):
    return Document("Title", "stem", list(content))


def test_markdown_has_every_block_in_order():
    step = [Subheading("Step", ["a = b"]), Formulas([[span["x"], b["= 1"]]], div), False, None]
    table = card("p(y)", ["prior"], [row(chip(0, "yes"), "1/2")], svg, Paragraph("Below"))
    document = holding(Heading("Part"), Group(div, step), table, Picture(svg, "A graph"), p["End"])
    assert as_markdown(document).split("\n\n") == [
        "# Title",
        "## Part",
        "### Step",
        "a = b",
        "- x = 1",
        "**p(y)**",
        "|  | prior |\n| --- | --- |\n| yes | 1/2 |",
        "Below",
        "A graph",
        "End\n",
    ]


def test_text_keeps_the_words_and_drops_the_decoration():
    line = [chip(0, "y=a", exported="p ="), " (2/9)", sup["3"], svg["label"], " <b>"]
    assert plain_text(line) == "p = (2/9)³ <b>"


@pytest.mark.parametrize(
    "text", ["1. a", "2) a", "- a", "+ a", "---", "# a", "> a", "a | b", "*a* <i> &amp; `b` [c](d)"]
)
def test_users_text_stays_text_in_markdown(text):
    table = Table([text], [tr[td[text]]], text)
    document = holding(Heading(text), Paragraph(text), Formulas([text]), table)
    page = MarkdownIt().enable("table").render(as_markdown(document))
    found = re.findall(r"<(h2|p|li|strong|th|td)>([^<]+)</\1>", page)
    assert [(tag, html.unescape(words)) for tag, words in found] == [
        (tag, text) for tag in ("h2", "p", "li", "strong", "th", "td")
    ]


def test_a_line_break_in_a_cell_stays_in_the_cell():
    assert "| a # b |" in as_markdown(holding(Table(["x"], [tr[td["a\n# b"]]]))).replace("\\", "")


def test_latex_drops_no_character():
    tex = as_latex(holding(Formulas(["≤30", "θ ≠ ж"])))
    assert r"$\leq$30" in tex
    assert r"$\theta$ $\neq$ \orcode{ж}{0436}" in tex
    assert r"\newcommand{\orcode}" in tex
    assert "orcode" not in as_latex(holding(Formulas(["≤30 é 晴"])))


def test_latex_splits_a_wide_table_and_loses_no_column():
    heads = [f"column{j:02}" for j in range(30)]
    tex = as_latex(holding(card("wide", heads, [row("first", *heads)])))
    assert tex.count(r"\begin{longtable}") == tex.count("first") > 1
    assert all(tex.count(head) == 2 for head in heads)
