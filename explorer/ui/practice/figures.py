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
BLANK = "_" * 24


def question(exercise: Exercise) -> Node:
    task = p[b[_(exercise.task)]]
    table = exercise.table
    if table is None:
        return [task, p(".rule")[" ".join(exercise.sequence)]]
    rows = np.arange(min(len(table), LISTED_ROWS))
    note = p(".note")[_("The first page has the rest of the rows.")]
    return [task, listing(table, rows), len(rows) < len(table) and note]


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

    operands = [written(name) for name in step.uses]
    result = written(step.name)
    if step.operator == "×":
        return f"{' × '.join(operands)} = {result}"
    if step.operator == "÷":
        numerator, *terms = operands
        return f"{numerator} ÷ ({' + '.join(terms)}) = {result}"
    if step.ratio and step.ratio.alpha:
        return f"{numbers.fraction_with_sums(step.ratio)} = {result}"
    return result


def worksheet(exercises: Sequence[Exercise], key: bool) -> list[Element]:
    """Set out the questions with blanks or, for the answer key, their solutions alone."""
    sheets = []
    for number, exercise in enumerate(exercises, 1):
        heading = h2[_("Variant {number}", number=number)]
        if key:
            sheets.append(section(".key")[heading, _solutions(exercise)])
        else:
            blanks = [li[f"{step.name} = {BLANK}"] for step in exercise.steps]
            sheets.append(section(".variant")[heading, question(exercise), ol[blanks]])
    return sheets


def _solutions(exercise: Exercise) -> Element:
    values = exercise.values()
    lines = [f"{step.name} = {solution(exercise, step, values)}" for step in exercise.steps]
    return ol[[li[line] for line in lines]]
