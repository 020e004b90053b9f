"""The confusion matrix, the rows in one of its cells, and each feature's evidence for a row."""

import math
from collections.abc import Mapping, Sequence

from htpy import Element, Node, b, caption, p, span, table, tbody, td, th, thead, tr

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.document import Formulas, Picture
from explorer.figures.listings import LISTED_COLUMNS, grid, listing, row_range
from explorer.figures.numbers import equals
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.core.answer import Answer
from explorer.models.core.decision import NO_ANSWER, TIE
from explorer.models.evaluation.scores import Scores

ROWS_AT_ONCE = 8
MOST_PUSHES = 12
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
        act(".link", "row", str(i), pressed=i == chosen)[f"{evaluation.rows[i] + 1:,}"]
        for i in shown.tolist()
    ]
    end = start + len(shown)
    heading = p(".facts")[
        b[row_range(start, len(shown), len(in_cell))],
        start > 0 and act(".link", "list", str(start - ROWS_AT_ONCE))[_("Previous")],
        end < len(in_cell) and act(".link", "list", str(end))[_("Next")],
    ]
    features = evaluation.table.select(evaluation.data.features[:LISTED_COLUMNS])
    return [heading, listing(features, shown, buttons)]


def posteriors(answer: Answer, classes: Sequence[int], hues: Sequence[int]) -> Node:
    labels = list(answer.joint)
    shares = [f"{labels[k]}: {numbers.posterior(answer, labels[k])}" for k in classes]
    return Formulas(
        [chip(hues[k], share) for k, share in zip(classes, shares, strict=True)], p(".facts")
    )


def push_bars(
    pushes: Mapping[str | None, float],
    answer: Answer,
    labels: Sequence[str],
    towards: int,
    against: int,
) -> Node:
    """Draw each term of the log-odds as a bar, on the side of the class that it favours."""
    pushes = {name: push for name, push in pushes.items() if not math.isnan(push)}
    finite_sizes = [abs(push) for push in pushes.values() if math.isfinite(push)]
    widest = max([1, *finite_sizes])
    strongest_first = sorted(pushes, key=lambda name: -abs(pushes[name]))
    rows, in_words = [], []
    for name in strongest_first[:MOST_PUSHES]:
        push = pushes[name]
        odds = "∞" if math.isinf(push) else numbers.from_log(abs(push), 3)
        length = min(1, abs(push) / widest)
        bar = span(".push")[span(style=f"--share:{length:.3f}"), f"×{odds}"]
        title = _("prior") if name is None else equals(name, answer.given[name][:30])
        sides = [
            td(".against", style=tint(against))[push < 0 and bar],
            td(".towards", style=tint(towards))[push >= 0 and bar],
        ]
        rows.append(tr[th(scope="row")[title], sides])
        in_words.append(f"{title} → {labels[against if push < 0 else towards]} ×{odds}")
    left = chip(against, labels[against])
    right = chip(towards, labels[towards])
    head = thead[tr[td, th(scope="col")[left], th(".towards", scope="col")[right]]]
    heading = _("How each feature multiplies the odds")
    bars = table(".figures.pushes")[caption[heading], head, tbody[rows]]
    return Picture(bars, f"{heading}: {'; '.join(in_words)}")
