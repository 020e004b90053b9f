"""The guide and Help share their text, and quote the app's own labels.

tests/browser/test_guide.py follows each task, and looks for its labels and numbers on the screen.
"""

import pytest
from markdown_it import MarkdownIt

from docs.reader import bold, is_quoted_from
from docs.walks import WALKS
from docs.write_guide import DOCS, OUTLINE, guide, tasks_in
from explorer.lesson import Lesson
from explorer.lesson.pages import PAGES
from explorer.locales import LANGUAGES, _, language
from explorer.ui.shell.help_text import help_of
from tests.test_translations import sentences


@pytest.fixture(params=LANGUAGES)
def code(request):
    language.set(request.param)
    return request.param


def test_the_guide_is_written_from_todays_help(code):
    written = (DOCS / OUTLINE[code]["file"]).read_text(encoding="utf-8")
    assert written == guide(code), "Run: python -m docs.write_guide"


def test_every_task_is_in_the_guide_once_and_is_followed_in_a_browser(code):
    tasks = [key for page in PAGES.values() for key in help_of(page.package, code).tasks]
    outlined = [key for chapter in OUTLINE["chapters"] for key in chapter["tasks"]]
    assert sorted(tasks) == sorted(outlined) == sorted(WALKS)


def bare(label):
    """Return a label without the + of a button that adds, or the colon that ends a prompt."""
    return label.removeprefix("+ ").rstrip(":：")


def test_the_steps_quote_the_same_labels_in_every_language(code):
    translated = {
        bare(sentence): bare(_(sentence)) for sentence in sentences() if "{" not in sentence
    }
    for key, task in tasks_in(code).items():
        english = bold(tasks_in("en")[key].numbered_steps)
        quoted = {bare(label) for label in bold(task.numbered_steps)}
        assert quoted == {translated[bare(label)] for label in english}, key


def test_every_bold_mark_is_read_as_one(code):
    """Between Chinese letters and punctuation, Markdown needs a space to see the mark."""
    assert "**" not in MarkdownIt().render(guide(code))


def test_each_example_that_help_opens_is_on_its_page(code):
    for page in PAGES.values():
        offered = {example.key for example in page.examples(Lesson.opening())}
        opened = {task.opens for task in help_of(page.package, code).tasks.values()}
        assert opened - {None} <= offered


@pytest.mark.parametrize("screen", ["11/15", "1/150", "0.1/15", "1/15.5"])
def test_a_part_of_a_longer_number_is_not_a_quotation(screen):
    assert not is_quoted_from(screen, "1/15")
    assert is_quoted_from(f"{screen} = 1/15.", "1/15")
