"""An exercise's question, its marks and solutions, and printable worksheets."""

from collections.abc import Sequence

import numpy as np
from htpy import Element, Node, b, h2, li, ol, p, section

from explorer.figures import numbers
from explorer.figures.listings import listing
from explorer.figures.slips import slip_names
from explorer.locales import _
from explorer.models.core.steps import Step, Values
from explorer.models.practice.exercises import Exercise
from explorer.models.practice.marking import Mark

LISTED_ROWS = 40


def question(exercise: Exercise) -> Node:
    table = exercise.table
    if table is None:
        return [p[b[_(exercise.task)]], p(".rule")[" ".join(exercise.sequence)]]
    rows = np.arange(min(len(table), LISTED_ROWS))
    more = len(rows) < len(table) and p(".note")[_("The first page has the rest of the rows.")]
    return [p[b[_(exercise.task)]], listing(table, rows), more]


def feedback(mark: Mark) -> str:
    if mark.verdict == "wrong" and mark.slips:
        slips = _(", or ").join(slip_names()[slip] for slip in mark.slips)
        return _("✗ That is what you get if you {slips}.", slips=slips)
    return {
        "right": _("✓ Right."),
        "carried": _("✓ Right method: it carries an earlier error, which counts once."),
        "wrong": _("✗ Not yet, and none of the usual slips gives that number."),
        "unreadable": _("Write a fraction, a decimal or a percentage: 2/5, 0.4 or 40%."),
    }[mark.verdict]


def solution(exercise: Exercise, step: Step, values: Values) -> str:
    ratios = {other.name: other.ratio for other in exercise.steps}

    def written(name: str) -> str:
        if ratio := ratios[name]:
            return numbers.fraction(ratio)
        return numbers.exact_or_decimal(values[name])

    parts = [written(name) for name in step.uses]
    if step.operator == "×":
        return f"{' × '.join(parts)} = {written(step.name)}"
    if step.operator == "÷":
        return f"{parts[0]} ÷ ({' + '.join(parts[1:])}) = {written(step.name)}"
    if step.ratio and step.ratio.alpha:
        return f"{numbers.fraction_with_sums(step.ratio)} = {written(step.name)}"
    return written(step.name)


def worksheet(exercises: Sequence[Exercise], key: bool) -> list[Element]:
    """The questions with blanks, or their answers alone."""
    sheets = []
    for number, exercise in enumerate(exercises, 1):
        values = exercise.values()
        lines = [
            li[f"{step.name} = {solution(exercise, step, values) if key else '_' * 24}"]
            for step in exercise.steps
        ]
        heading = h2[_("Variant {number}", number=number)]
        sheet = section(".key" if key else ".variant")
        sheets.append(sheet[heading, not key and question(exercise), ol[lines]])
    return sheets
