"""The confusion matrix and the rows in one of its cells."""

import math
from collections.abc import Sequence

from htpy import Element, Node, b, p, td, th, tr

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.listings import LISTED_COLUMNS, first_columns_note, grid, listing, row_range
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.core.decision import NO_ANSWER, TIE
from explorer.models.evaluation.scores import Scores

ROWS_AT_ONCE = 8
LONGEST_HEAD, HEADS = 12, 40  # characters over one column of the matrix, and over all


def _outcome(labels: Sequence[str], k: int) -> Node:
    if k == TIE:
        return _("tie")
    if k == NO_ANSWER:
        return _("no answer")
    return chip(k, str(k + 1) if _are_numbered(labels) else labels[k])


def _are_numbered(labels: Sequence[str]) -> bool:
    """Say whether the names are too long for column headers, which then show numbers."""
    longest = max(map(len, labels))
    return longest > 2 and (longest > LONGEST_HEAD or sum(map(len, labels)) > HEADS)


def _percent_or_dash(share: float) -> str:
    return "—" if math.isnan(share) else numbers.percent(share)


def confusion(scores: Scores, chosen: tuple[int, int] | None) -> Node:
    labels = scores.evaluation.labels
    counts, numbered = scores.confusion, _are_numbered(labels)
    undecided = [outcome for outcome in (TIE, NO_ANSWER) if counts[:, outcome].any()]
    outcomes = [*range(len(labels)), *undecided]

    def cell(true: int, predicted: int) -> Element:
        count = counts[true, predicted]
        if not count:
            return td(".aside")["0"]
        look = ".factor" if true == predicted else ".factor.miss"
        button = act(look, "cell", str(true), str(predicted), pressed=chosen == (true, predicted))
        return td(style=tint(true))[button[f"{count:,}"]]

    def class_row(k: int) -> Element:
        return tr[
            th(scope="row")[chip(k, f"{k + 1}. {labels[k]}" if numbered else labels[k])],
            [cell(k, outcome) for outcome in outcomes],
            td[_percent_or_dash(scores.precision[k])],
            td[_percent_or_dash(scores.recall[k])],
        ]

    rows = [class_row(k) for k in range(len(labels))]
    predictions = [_outcome(labels, outcome) for outcome in outcomes]
    titles = [_("true ↓ predicted →"), *predictions, _("Precision"), _("Recall")]
    return grid(titles, rows, ".confusion")


def cell_rows(scores: Scores, cell: tuple[int, int], start: int, chosen: int | None) -> Node:
    """List one page of the rows that fall in a cell of the confusion matrix."""
    evaluation = scores.evaluation
    in_cell = scores.rows_in(*cell)
    shown = in_cell[start : start + ROWS_AT_ONCE]
    buttons = [
        act(".link", "row", str(i), pressed=i == chosen)[f"{evaluation.split.rows[i] + 1:,}"]
        for i in shown.tolist()
    ]
    end = start + len(shown)
    heading = p(".facts")[
        b[row_range(start, len(shown), len(in_cell))],
        start > 0 and act(".link", "list", str(start - ROWS_AT_ONCE))[_("Previous")],
        end < len(in_cell) and act(".link", "list", str(end))[_("Next")],
    ]
    names = evaluation.split.tested.features
    features = evaluation.table.select(names[:LISTED_COLUMNS])
    return [heading, listing(features, shown, buttons), first_columns_note(len(names))]
