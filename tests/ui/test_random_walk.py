"""A seeded walk over pages, samples, languages, edits and options. WALK_STEPS makes it longer."""

import json
import os
import random
import re
from dataclasses import replace
from functools import partial

import pytest

from explorer.lesson.graph import GraphSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.pages import PAGES
from explorer.lesson.practice import PracticeSettings
from explorer.locales import _
from explorer.models.core.options import Options
from explorer.models.plane.presets import PRESETS
from explorer.storage import lesson_files, lessons
from explorer.tables.kinds import KINDS
from explorer.tables.samples import catalogue
from explorer.ui.naive_bayes.editor import apply
from explorer.ui.shell.links import link_to
from tests.shown import Shown, choose

SECTIONS = ["options"]  # closed until asked for
VERBS = ["probe", "in", "out", "home", "pan", "slide", "mean", "tip", "add", "move", "erase"]
ABOUT_THE_LAST_EDIT = ["The last edit:", "The last edit left this answer as it was."]
TEXTS = ["", "0", "1", "2.5", "-1e300", "NA", "?", "<b>", "$x$", "{0}", "是", "a b c d", "=1+1"]


def change_the_lesson(session, pick):
    lesson, data = session.lesson, session.lesson.data
    names = list(data.table.columns)
    row, column = pick([*data.table.index[:12].tolist(), 999]), pick(range(len(names)))
    edits = [
        *[["write", row, column, pick(TEXTS)]] * 3,
        *[["delete", row]] * 2,
        *[["kind", column, pick([*KINDS, "class"])]] * 3,
        ["paste", pick([row, None]), column, f"{pick(TEXTS)}\t{pick(TEXTS)}\n" * pick([1, 3])],
        ["rename", column, pick(TEXTS)],
        ["drop", column],
        ["add column"],
        ["ask", row],
        ["undo"],
        ["redo"],
    ]
    others = [
        lesson.with_sample(pick(list(catalogue()))),
        lesson.with_blank(),
        lesson.asking({pick(names): pick(TEXTS)}),
        replace(
            lesson,
            options=Options(
                pick([0, 0.1, 1]),
                pick([True, False]),
                pick(["n", "n-1"]),
                pick(["multinomial", "bernoulli"]),
            ),
        ),
        replace(
            lesson,
            boundaries=replace(
                lesson.boundaries,
                scene=pick(list(PRESETS.values())).scene,
                own_data=pick([True, False]),
                given=pick([True, False, False]),
                probe=(1, 2),
            ),
        ),
        replace(
            lesson,
            graph=GraphSettings(edges=pick([None, ()]), copied=pick(names), copies=pick([0, 2])),
        ),
        replace(
            lesson,
            markov=MarkovSettings("column"),
            practice=PracticeSettings("own", pick(range(9))),
        ),
    ]
    changes = [partial(apply, session, edit) for edit in edits] + [
        partial(session.set, other) for other in others
    ]
    session.try_change(pick(changes))


def use_a_widget(page, pick):
    app = page.app
    moves = [
        *(button.click for button in app.button if not button.disabled),
        *(partial(box.set_value, not box.value) for box in [*app.checkbox, *app.toggle]),
        *(partial(choose, one, pick(one.options)) for one in page.lists * 2),
        *(partial(field.set_value, pick(TEXTS)) for field in app.text_input),
        *(
            partial(dial.set_value, type(dial.value)(pick([dial.min, dial.max])))
            for dial in [*app.slider, *app.number_input]
        ),
        *(partial(app.session_state.__setitem__, key, True) for key in SECTIONS),
    ]
    pick(moves)()


def click(page, pick):
    """One of the buttons or the cells in our own HTML."""
    clicks = [(key, action) for key in page.components for action in page.actions(key)]
    cells = [(key, cell) for key in page.components for cell in page.cells(key).values()]
    clicks += [(key, [*cell, pick([*TEXTS, "0.3", "1/4", "20%"])]) for key, cell in cells]
    if clicks:
        page.click(*pick(clicks))


def gesture(page, pick):
    """On the plane, as the browser would post it."""
    session, at = page.session, [pick([-9, -1, 0, 0.3, 4.9]), pick([-3.7, 0, 1, 50])]
    sliders = [slider["name"] for listed in page.sent("sliders") for slider in listed]
    points = [point for listed in page.sent("points") for point in listed]
    targets = {"slide": sliders, "mean": [0, 1, 3], "tip": [0, 1], "move": points, "erase": points}
    verb = pick(VERBS if session.lesson.boundaries.source == "scene" else VERBS[:5])
    if page.sent("tool") and (choices := targets.get(verb, [None])):
        posted = {"verb": verb, "target": pick(choices), "stroke": str(pick(range(99))), "at": at}
        json.dumps(session.endpoint.listener(json.dumps(posted).encode()), allow_nan=False)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_breaks_and_a_link_shows_the_same(shown, seed):
    pick, page = random.Random(seed).choice, shown(f"{PAGES[''].package}.page")
    session = page.session
    for _step in range(int(os.environ.get("WALK_STEPS", "40"))):
        match pick(["page", "lesson", "lesson", "widget", "widget", "widget", "click", "gesture"]):
            case "page":
                session.language = pick(["en", "zh"])
                session.arrive(route := pick(list(PAGES)))
                page = shown(f"{PAGES[route].package}.page", session=session)
            case "lesson":
                change_the_lesson(session, pick)
            case "widget":
                use_a_widget(page, pick)
            case "click":
                click(page, pick)
            case "gesture":
                gesture(page, pick)
        page.run()  # which asserts that nothing was raised
        reopened = lessons.from_file(lesson_files.to_file(session.lesson, "", "en").encode()).lesson
        assert reopened.data.kinds == session.lesson.data.kinds
        assert reopened.boundaries == session.lesson.boundaries
        session.activate_language()
        link = link_to(session)
        if not link.left_out:
            assert numbers_on(Shown.at(session.route, link.query)) == numbers_on(page)


def numbers_on(page):
    """All but those in messages about the last change, which a new user has not made."""
    parts = {key: data for key, data in page.components.items() if key != "problem"}
    changed = "|".join(re.escape(_(sentence)) for sentence in ABOUT_THE_LAST_EDIT)
    texts = {key: data.get("html", "") + data.get("figure", "") for key, data in parts.items()}
    for key, text in texts.items():
        text = re.sub(f'<div class="notice change"><span>(?:{changed}).*?</div>', "", text)
        texts[key] = re.findall(r"\d[\d./]*", re.sub("<[^>]+>", " ", text))
    return {key: numbers for key, numbers in texts.items() if numbers}
