"""Regression pins: a course and a hand-in that the release of format version 2 wrote and marked.

Never regenerate them. In the first question Ada forgets to smooth one fraction (6/8 for 7/10) and
carries it on: 4/9 × 6/8 × 1/5 = 1/15, and 1/15 ÷ (1/15 + 55/324) = 108/383. In the second, which
is her own variant, she miscounts once and leaves two boxes empty.
"""

from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from explorer.storage import courses, hand_ins, lessons
from tests.classes import paper

HERE = Path(__file__).parent
VERDICTS = {
    1: "right wrong right carried right right right right carried",
    2: "right right right right right right wrong empty empty",
}


def from_file():
    return courses.from_file((HERE / "course.version1.json").read_bytes())


def from_link():
    address = urlsplit((HERE / "course.version1.link").read_text().strip())
    return courses.from_file(lessons.unpacked(parse_qs(address.query)["s"][0]))


@pytest.mark.parametrize("read", [from_file, from_link])
def test_the_course_has_its_steps(read):
    course = read()
    assert course.title == "Walks"
    assert [(step.route, step.caption, step.task) for step in course.steps] == [
        ("", "Eighteen days.", "Ask about a gale."),
        ("practice", "", "Classify a calm, rainy day."),
        ("practice", "", "Now your own table."),
        ("markov", "Three steps ahead.", ""),
    ]


@pytest.mark.parametrize("read", [from_file, from_link])
def test_the_hand_in_earns_its_released_marks(read):
    handed = hand_ins.from_file((HERE / "hand_in.version1.json").read_bytes())
    marked = paper(read(), "ada.json", handed)
    verdicts = {
        number: " ".join(step.verdict for step in steps)
        for number, steps in marked.questions.items()
    }
    assert verdicts == VERDICTS
    assert list(marked.questions[1][1].mistakes) == ["unsmoothed"]
    assert (marked.student, marked.score(), marked.outdated) == ("Ada", (14, 18), ())
