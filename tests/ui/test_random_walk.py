"""A seeded walk over pages, samples, languages, edits and options. WALK_STEPS makes it longer."""

import os
import random
from dataclasses import replace
from functools import partial

import pytest

from explorer.models.options import Options
from explorer.models.presets import PRESETS
from explorer.storage import lessons
from explorer.tables.dataset import ROLES
from explorer.tables.samples import catalogue
from explorer.topics import Chain, Graph, Practice
from explorer.ui.naive_bayes.editor import apply

PAGES = [
    "naive_bayes.page",
    "boundaries.page",
    "independence.page",
    "priors",
    "markov.page",
    "evaluate.page",
    "practice.page",
]
TEXTS = ["", "0", "1", "2.5", "-1e300", "NA", "?", "<b>", "$x$", "{0}", "是", "a b c d", "=1+1"]


def step(session, pick):
    lesson, data = session.lesson, session.lesson.data
    names = list(data.table.columns)
    row, column = pick([*data.table.index[:12].tolist(), 999]), pick(range(len(names)))
    edits = [
        *[["write", row, column, pick(TEXTS)]] * 3,
        *[["delete", row]] * 2,
        *[["kind", column, pick(ROLES)]] * 3,
        ["paste", pick([row, None]), column, f"{pick(TEXTS)}\t{pick(TEXTS)}\n" * pick([1, 3])],
        ["rename", column, pick(TEXTS)],
        ["drop", column],
        ["add column"],
        ["ask", row],
        ["undo"],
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
            scene=pick(list(PRESETS.values())).scene,
            lab=replace(lesson.lab, own_data=pick([True, False]), probe=(1, 2)),
        ),
        replace(
            lesson, graph=Graph(edges=pick([None, ()]), copied=pick(names), copies=pick([0, 2]))
        ),
        replace(lesson, chain=Chain("column"), practice=Practice("own", pick(range(9)))),
    ]
    changes = [partial(apply, session, edit) for edit in edits] + [
        partial(session.set, other) for other in others
    ]
    session.attempt(pick(changes))
    session.language = pick(["en", "zh"])
    session.focus.aspect, session.focus.horizon = (
        pick(["pairs", "copy"]),
        pick(["path", "future", "orders"]),
    )
    session.focus.review.section = pick(["errors", "confidence", "columns", "predict"])


@pytest.mark.parametrize("seed", range(4))
def test_nothing_breaks(shown, seed):
    pick, session = random.Random(seed).choice, shown(PAGES[0]).session
    for _ in range(int(os.environ.get("WALK_STEPS", "15"))):
        step(session, pick)
        shown(pick(PAGES), session=session)  # which asserts that nothing was raised
        reopened = lessons.from_file(lessons.to_file(session.lesson, "", "en").encode()).lesson
        assert reopened.data.kinds == session.lesson.data.kinds
