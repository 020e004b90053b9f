"""Regression pins: the figures are what the release of each format version showed, not a book's.

Never regenerate them. A stored lesson must show the same figures in every later release.
"""

import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from zlib import crc32

import pytest

from explorer.lesson import Lesson
from explorer.lesson.pages import PAGES
from explorer.storage import lessons
from explorer.ui.session import Session
from tests.released.figures import figures_in, figures_on, first_missing

HERE = Path(__file__).parent
VERSION1 = json.loads((HERE / "pages.version1.json").read_text(encoding="utf-8"))
VERSION2 = json.loads((HERE / "pages.version2.json").read_text(encoding="utf-8"))
SAMPLES = {
    "lesson": 2042249498,
    "li_hang": 2017295498,
    "watermelon": 3952162525,
    "play_tennis": 2800911975,
    "iris": 1478801379,
    "penguins": 2804483341,
    "xor": 683882512,
    "china": 3281774532,
    "spam_en": 1593302199,
    "spam_zh": 1794412736,
    "lesson_en": 283382912,
    "breast_cancer": 2558378687,
}
ROUTES = {"", "boundaries", "independence", "priors", "markov", "evaluate", "practice"}


def from_link(pin):
    address = urlsplit(pin["link"])
    return address.path[1:], lessons.from_link(parse_qs(address.query)["s"][0])


def from_file(pin):
    opened = lessons.from_file(json.dumps(pin["file"]).encode())
    return opened.page, opened


def page_of(shown, route, opened):
    session = Session(Lesson.opening(), "en")
    session.load(opened)
    return shown(f"{PAGES[route].package}.page", session=session)


# Where figures that a release showed at once now wait in a section.
SECTIONS = {
    "map": "Mutual information",
    "beliefs": "Every value of a column",
    "spread": "How the histogram is sampled",
    "contest": "All figures",
    "confusion": "Confusion matrix",
}


def folded_notes_of_priors(page):
    """Count the notes after the third, as one list. That on p(y) now stands in a section."""
    spread = page.components["spread"]["html"]
    return (
        spread.count('<p class="note"') + spread.count("<li>") + page.text.count("held fixed") - 3
    )


def opened_for(page, part):
    return page.choose("Section", SECTIONS[part]) if part in SECTIONS else page


@pytest.mark.parametrize("read", [from_link, from_file])
@pytest.mark.parametrize("name", VERSION1)
def test_a_lesson_of_version_1_shows_its_released_figures(shown, name, read):
    page = page_of(shown, *read(VERSION1[name]))
    for key, pinned in VERSION1[name]["figures"].items():
        figures = figures_in(opened_for(page, key), key)
        if key == "contest":
            figures = [*figures_in(page, "verdict"), *figures_in(page, "figures")]
        if key == "spread":
            figures += [*figures_in(page, "sampling"), str(folded_notes_of_priors(page))]
        assert first_missing(pinned.split(), figures) is None, key


@pytest.mark.parametrize("read", [from_link, from_file])
@pytest.mark.parametrize("name", VERSION2)
def test_a_lesson_of_version_2_shows_its_released_figures(shown, name, read):
    page = page_of(shown, *read(VERSION2[name]))
    for part, pinned in VERSION2[name]["figures"].items():
        figures = figures_on(opened_for(page, part))
        assert first_missing(pinned.split(), figures) is None, part


def test_typed_answers_come_back_in_their_boxes(shown):
    page = page_of(shown, *from_file(VERSION2["practice-typed"]))
    assert [box.value for box in page.app.text_input if box.value] == ["6/11", "4/11"]


@pytest.mark.parametrize(("pins", "routes"), [(VERSION1, ROUTES), (VERSION2, {*ROUTES, "network"})])
def test_every_released_route_is_pinned_and_still_served(pins, routes):
    assert {pin["file"]["page"] for pin in pins.values()} == routes <= set(PAGES)


def test_a_changed_or_displaced_figure_is_noticed():
    assert first_missing(["1/2", "3"], ["1/2", "7", "3"]) is None
    assert first_missing(["1/2", "3"], ["3", "1/2"]) == "3"


def test_no_sample_has_changed():
    """A stored lesson holds only what differs from its sample."""
    assert {key: sample_checksum(key) for key in SAMPLES} == SAMPLES


def sample_checksum(key):
    lesson = Lesson.opening(key)
    data, options = lesson.data, lesson.options
    columns = [(name, data.role(name), c.texts.tolist()) for name, c in data.table.columns.items()]
    conventions = [float(options.alpha), options.smooth_prior, options.variance, options.text_model]
    return crc32(json.dumps([columns, conventions, lesson.query]).encode())
