"""A caption is Markdown with formulas, and one from a course of version 1 is still plain text."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.storage import course1, course2, courses
from explorer.ui.controls.captions import banner, on_one_line, rendered
from explorer.ui.course import figures
from tests.storage.test_courses import reopened

LINK = '<a href="https://example.org/a_b" target="_blank" rel="noopener noreferrer">'
PIECES = [*"\\`*_[]()$<>!#-+|:~=&;. \n1a中", "    ", "http://a.b", "&amp;", "\n\n", "1. ", "---"]


def inside(text):
    return str(rendered(text)).strip().removeprefix("<p>").removesuffix("</p>")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**a** *b* `$c$`", "<strong>a</strong> <em>b</em> <code>$c$</code>"),
        ("$a_1 * b_2 * c<d$", "<tex-formula>a_1 * b_2 * c&lt;d</tex-formula>"),
        ("先验$p(y)$是", "先验<tex-formula>p(y)</tex-formula>是"),
        (r"$\$5$", r"<tex-formula>\$5</tex-formula>"),
        ("$$ a $$", "<tex-formula displayed> a </tex-formula>"),
        ("$$\na\n+ b\n$$", "<tex-formula displayed>a\n+ b</tex-formula>"),
        ("costs $5 or $6, or $5-$6", "costs $5 or $6, or $5-$6"),
        (r"\$a$ and $$", "$a$ and $$"),
        ("one\ntwo", "one<br>\ntwo"),
        ("one\n\n    p(x) = 1", "one</p>\n<p>p(x) = 1"),
        ("# Title", "<strong>Title</strong>"),
        ("- a\n- b", "<ul>\n<li>a</li>\n<li>b</li>\n</ul>"),
        ("<b onclick=x>a</b> &lt;", "&lt;b onclick=x&gt;a&lt;/b&gt; &amp;lt;"),
        ("[a](https://example.org/a_b)", f"{LINK}a</a>"),
        ("![a](https://example.org/a_b)", f"!{LINK}a</a>"),
    ],
)
def test_markdown_and_formulas(text, shown):
    assert inside(text) == shown


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", "data:text/html,a", "mailto:a@b.c", "file:///a", "//a", "/a"]
)
def test_only_a_web_address_is_a_link(address):
    assert "<a" not in inside(f"[a]({address}) <{address}>")


def test_a_list_of_steps_has_a_caption_on_one_line():
    text = "# A\n- *b*\n- [c](https://example.org)\nd\n\n$$\nx<y\n$$"
    assert on_one_line(text) == "A <em>b</em> c d <tex-formula>x&lt;y</tex-formula>"


@pytest.mark.parametrize(
    ("caption", "task", "is_question", "words"),
    [
        ("Look.", "Try.", False, "1/2 Look. Try it: Try."),
        ("Look.", "Work.", True, "1/2 Look. Work."),
        ("", "- Try.", False, "1/2 Try it: Try."),
        (" ", "", False, "1/2"),
    ],
)
def test_the_banner_begins_with_the_steps_place(caption, task, is_question, words):
    shown = re.sub("<[^>]+>", " ", str(banner("1/2", caption, task, is_question)))
    assert " ".join(shown.split()) == words


def released(caption, task=""):
    step = {"lesson": {"version": 2}, "caption": caption, "task": task}
    return courses.from_state({"format": courses.FORMAT, "version": 1, "id": "a", "steps": [step]})


def as_read(markup):
    """Return the words of some HTML. Any tag but a paragraph or a line break stays in them."""
    return html.unescape(re.sub("</?p>|<br>", " ", str(markup))).split()


@pytest.mark.parametrize(
    "text",
    [
        *["costs $5 or $6", "$a$", "2*3*4", "# of rows", "1. first", "1) first", "<b>", "a_b_c"],
        *["_a_", "> 50K", "- 1", "+ 1", "`a`", "~~~", "a\\*b\\", "[a](http://a.b)", "<http://a.b>"],
        *["&amp;", "a | b\n--|--", "a\n\n    p(x) = 1", "a\r  - b", "$$\na\n$$", "a\n==="],
    ],
)
def test_a_released_caption_reads_as_it_did_however_often_it_is_saved(text):
    course = reopened(reopened(released(text, {"en": text, "zh": text})))
    for saved in [course.steps[0].caption, *course.steps[0].task.values()]:
        assert as_read(rendered(saved)) == as_read(on_one_line(saved)) == text.split()
    assert f'title="{" ".join(text.split())}"' in html.unescape(str(figures.steps(course, "en")))


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_released_caption_reads_as_it_did(text):
    old = course1.Course(courses.FORMAT, 1, "a", steps=(course1.Step({}, text),))
    assert as_read(rendered(course2.upgraded_course(old).steps[0].caption)) == text.split()


def test_the_longest_released_texts_can_be_saved_again_and_ordinary_ones_gain_no_backslash():
    assert as_read(rendered(reopened(released("*" * 600, "$" * 300)).steps[0].task)) == ["$" * 300]
    ordinary = "0.12 > 0.02, so p(x|y) wins: well-known, #1."
    assert released(ordinary).steps[0].caption == ordinary
