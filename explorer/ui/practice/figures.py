"""An exercise's question, its marks and solutions, and printable worksheets."""

from collections.abc import Sequence

import numpy as np
from htpy import Element, Node, b, div, h2, li, ol, p, section, span

from explorer.figures import listings, numbers
from explorer.figures.document import Picture
from explorer.figures.network_graph import edge_list, outline
from explorer.figures.steps import answer, title
from explorer.locales import _, language, translated
from explorer.models.core.mistakes import MISTAKE_NAMES
from explorer.models.core.steps import Values, WorkedStep
from explorer.teaching.exercise import Card, Exercise
from explorer.teaching.marking import Mark
from explorer.ui.controls import captions

BLANK = "_" * 24


def question(exercise: Exercise) -> Node:
    table, space = exercise.table, "" if language.get() == "zh" else " "
    parents = exercise.parents
    return [
        _task(exercise),
        p(".conventions")[space.join(map(_, exercise.conventions))],
        table is not None and listings.listing(table, np.arange(len(table)), longest=None),
        bool(exercise.sequence) and p(".rule")[" ".join(exercise.sequence)],
        bool(parents) and Picture(outline(parents, exercise.observed), edge_list(parents)),
        bool(exercise.cards)
        and listings.cards([_card(card) for card in exercise.cards], ".stated"),
    ]


def _task(exercise: Exercise) -> Node:
    if exercise.task:
        return p[b[_(exercise.task)]]
    return Picture(div(".prose")[captions.rendered(exercise.text)], exercise.text)


def _card(card: Card) -> Node:
    rows = [listings.row(*map(translated, row)) for row in card.rows]
    return listings.card(translated(card.title), list(map(translated, card.heads)), rows)


def hint(step: WorkedStep) -> str:
    return translated(step.hint)


def blank(step: WorkedStep) -> str:
    return "   ".join(f"☐ {translated(choice)}" for choice in step.choices) or BLANK


def line(step: WorkedStep, value: str) -> str:
    return f"{title(step)}{'  ' if step.choices else ' = '}{value}"


def feedback(step: WorkedStep, mark: Mark) -> str:
    names = {**MISTAKE_NAMES, **mark.wordings}
    mistakes = _(", or ").join(
        _(names[mistake]) for mistake in mark.mistakes if mistake != "digits"
    )
    if "digits" in mark.mistakes:
        few = _("✗ Close, but too few digits: keep two significant ones, and round the last.")
        return (
            _("{said} You also get it if you {mistakes}.", said=few, mistakes=mistakes)
            if mistakes
            else few
        )
    if mistakes:
        return _("✗ That is what you get if you {mistakes}.", mistakes=mistakes)
    if mark.follows_guesses:
        return _("✗ This follows only from entries that show no working. Work those out first.")
    if mark.verdict == "wrong" and (step.choices or not (step.mistakes or step.uses)):
        return _("✗ Not yet.")
    return {
        "right": _("✓ Right."),
        "carried": _("✓ Right method: it carries an earlier error, which counts once."),
        "wrong": _("✗ Not yet, and no common mistake gives that number."),
        "unreadable": _("Write a fraction, a decimal or a percentage: 2/5, 0.4 or 40%."),
    }[mark.verdict]


def solution(exercise: Exercise, step: WorkedStep, values: Values) -> str:
    ratios = {other.name: other.ratio for other in exercise.steps}
    in_decimals = all("/" not in numbers.fraction(ratio) for ratio in ratios.values() if ratio)

    def written(name: str) -> str:
        if ratio := ratios[name]:
            return numbers.fraction(ratio)
        value = values[name]
        if isinstance(value, float) or in_decimals:
            return numbers.decimal(value, min(6, numbers.working_digits(value)))
        return numbers.exact_or_decimal(value)

    def operand(name: str) -> str:
        return f"({written(name)})" if values[name] < 0 else written(name)

    if step.choices:
        return answer(step, str(values[step.name]))
    result = written(step.name)
    formula = step.formula.format(*map(operand, step.uses))
    if formula not in ("", result):
        return f"{formula} = {result}"
    if step.ratio and step.ratio.alpha:
        return f"{numbers.fraction_with_sums(step.ratio)} = {result}"
    return result


def worksheet(exercises: Sequence[Exercise], key: bool) -> list[Element]:
    """Set out the questions with blanks or, for the answer key, their solutions alone."""
    sheets = []
    names = p(".names")[[span[label, " ", BLANK] for label in (_("Name"), _("Student number"))]]
    for number, exercise in enumerate(exercises, 1):
        heading = h2[_("Variant {number}", number=number)]
        if key:
            sheets.append(section(".solved")[heading, _task(exercise), _solutions(exercise)])
        else:
            blanks = [_item(step, blank(step)) for step in exercise.steps]
            sheets.append(section(".variant")[heading, names, question(exercise), ol[blanks]])
    return sheets


def _item(step: WorkedStep, value: str) -> Element:
    text = line(step, value)
    return li[captions.with_formulas(text) if step.has_formulas else text]


def _solutions(exercise: Exercise) -> Node:
    values = exercise.values()
    items = [_item(step, solution(exercise, step, values)) for step in exercise.steps]
    return [ol[items], exercise.conclusion and p[_(exercise.conclusion)]]
