"""Set up a page, and read all that it says."""

from dataclasses import replace

from explorer.lesson import Lesson
from tests.lessons import uploaded


def table(header, rows):
    """Open a lesson on an uploaded table. A row is a line of text, or its cells."""
    lines = [row if isinstance(row, str) else ",".join(map(str, row)) for row in rows]
    return uploaded("mine.csv", "\n".join([header, *lines]).encode())


def opening(sample="lesson", **parts):
    return replace(Lesson.opening(sample), **parts)


def said(page):
    app = page.app
    plain = [*app.markdown, *app.text, *app.caption, *app.warning]
    return " ".join([page.text, *(element.value for element in plain), *page.sent("alt")])


def claims(text, sentences):
    """Name those of the sentences that the text has, so that one test checks both sides."""
    return {name for name, words in sentences.items() if words in text}
