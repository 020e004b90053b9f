"""The confusion matrix, the rows in one of its cells, and what pushed one of those rows."""

import math
from collections.abc import Mapping, Sequence

from htpy import Element, Node, b, caption, p, span, table, tbody, td, th, thead, tr

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.listings import LISTED_COLUMNS, grid, listing, row_range
from explorer.figures.palette import chip, tint
from explorer.figures.working import equals
from explorer.locales import _
from explorer.models.core.answer import Answer
from explorer.models.core.decision import NO_ANSWER, TIE
from explorer.models.evaluation.scores import Scores

ROWS_AT_ONCE, MOST_PUSHES = 8, 12


def _outcome(labels: Sequence[str], k: int) -> Node:
    return {TIE: _("tie"), NO_ANSWER: _("no answer")}.get(k) or chip(k, labels[k])


def confusion(scores: Scores, chosen: tuple[int, int] | None) -> Element:
    labels, counts = scores.evaluation.labels, scores.confusion
    outcomes = [*range(len(labels)), *(k for k in (TIE, NO_ANSWER) if counts[:, k].any())]

    def cell(true: int, predicted: int) -> Element:
        if not (count := counts[true, predicted]):
            return td(".aside")["0"]
        look = ".factor" + ".miss" * (true != predicted)
        button = act(look, "cell", str(true), str(predicted), pressed=chosen == (true, predicted))
        return td(style=tint(true))[button[f"{count:,}"]]

    def line(k: int) -> Element:
        shares = scores.precision[k], scores.recall[k]
        figures = [td["—" if math.isnan(share) else numbers.percent(share)] for share in shares]
        return tr[th(scope="row")[chip(k, labels[k])], [cell(k, o) for o in outcomes], figures]

    rows = [line(k) for k in range(len(labels))]
    heads = [_outcome(labels, k) for k in outcomes]
    return grid([_("true ↓ predicted →"), *heads, _("Precision"), _("Recall")], rows, ".confusion")


def cell_rows(scores: Scores, cell: tuple[int, int], start: int, chosen: int | None) -> Node:
    evaluation, every = scores.evaluation, scores.rows_in(*cell)
    shown = every[start : start + ROWS_AT_ONCE]
    buttons = [
        act(".link", "row", str(i), pressed=i == chosen)[f"{evaluation.rows[i] + 1:,}"]
        for i in shown.tolist()
    ]
    end = start + len(shown)
    heading = p(".facts")[
        b[row_range(start, len(shown), len(every))],
        start > 0 and act(".link", "list", str(start - ROWS_AT_ONCE))[_("Previous")],
        end < len(every) and act(".link", "list", str(end))[_("Next")],
    ]
    features = evaluation.table.select(evaluation.data.features[:LISTED_COLUMNS])
    return [heading, listing(features, shown, buttons)]


def push_bars(
    pushes: Mapping[str | None, float],
    answer: Answer,
    labels: Sequence[str],
    towards: int,
    against: int,
) -> Element:
    """Each push as a factor on the odds, drawn to the side of one class or the other."""
    pushes = {name: push for name, push in pushes.items() if not math.isnan(push)}
    widest = max([abs(push) for push in pushes.values() if math.isfinite(push)] + [1])
    rows = []
    for name in sorted(pushes, key=lambda name: -abs(pushes[name]))[:MOST_PUSHES]:
        push = pushes[name]
        odds = "∞" if math.isinf(push) else numbers.from_log(abs(push), 3)
        bar = span(".push")[span(style=f"--share:{min(1, abs(push) / widest):.3f}"), f"×{odds}"]
        title = _("prior") if name is None else equals(name, answer.given[name][:30])
        sides = [
            td(".against", style=tint(against))[push < 0 and bar],
            td(".towards", style=tint(towards))[push >= 0 and bar],
        ]
        rows.append(tr[th(scope="row")[title], sides])
    left, right = (chip(k, labels[k]) for k in (against, towards))
    head = thead[tr[td, th(scope="col")[left], th(".towards", scope="col")[right]]]
    return table(".figures.pushes")[
        caption[_("How each feature multiplies the odds")], head, tbody[rows]
    ]
