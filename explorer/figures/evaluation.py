"""The tables and sentences of the Evaluate page."""

import math
from collections.abc import Mapping, Sequence

from htpy import Element, Node, b, caption, p, span, table, tbody, td, th, thead, tr

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.charts import PENS
from explorer.figures.comparison import model_name
from explorer.figures.listings import grid, listing
from explorer.figures.palette import chip, tint
from explorer.figures.working import equals
from explorer.locales import _
from explorer.models.answer import Answer
from explorer.models.evaluation import NO_ANSWER, TIE, Evaluation
from explorer.models.scores import Scores, clearly_better, commonest_share
from explorer.tables.table import some

ROWS_AT_ONCE, LISTED_COLUMNS, MOST_PUSHES = 8, 8, 12
OVERCONFIDENT = 0.05


def meaning(scores: Mapping[str, Scores]) -> str:
    """One plain sentence on what the figures mean for this table."""
    naive, baseline = scores["nb"], scores["commonest"]
    best = max((s for s in scores.values() if s is not baseline), key=lambda s: s.accuracy)
    guessing = commonest_share(best.evaluation)
    figures = {
        "model": _(PENS[best.key].name),
        "accuracy": numbers.percent(best.accuracy),
        "guessing": numbers.percent(guessing),
        "naive": numbers.percent(naive.accuracy),
    }
    beats_chance = best.accuracy > guessing + (best.spread if best.evaluation.leaves_one_out else 0)
    if not (beats_chance and clearly_better(best, baseline)):
        return _(
            "No model clearly beats always naming the commonest class ({guessing}): the best, "
            "{model}, gets {accuracy}, so do not rely on predictions from this table.",
            **figures,
        )
    rivals = [s for s in scores.values() if s.ran and s not in (naive, baseline)]
    if (
        best is naive
        and rivals
        and not clearly_better(naive, rival := max(rivals, key=lambda s: s.accuracy))
    ):
        best = rival
        figures |= {"model": _(PENS[best.key].name), "accuracy": numbers.percent(best.accuracy)}
    if best is naive:
        return _(
            "Naive Bayes suits this table: it is right on {accuracy} of the rows that it has not "
            "seen, against {guessing} for always naming the commonest class.",
            **figures,
        )
    if clearly_better(best, naive):
        return _(
            "{model} suits this table better than Naive Bayes: it is right on {accuracy} of unseen "
            "rows, against {naive}, and {guessing} for always naming the commonest class.",
            **figures,
        )
    return _(
        "{model} ({accuracy}) and Naive Bayes ({naive}) are too close to call on unseen rows; "
        "always naming the commonest class gets {guessing}.",
        **figures,
    )


def contest(scores: Mapping[str, Scores]) -> Node:
    evaluation = scores["nb"].evaluation
    rows = []
    for key, score in scores.items():
        name, features = th(scope="row")[model_name(key)], score.trial.features
        if not score.ran:
            rows.append(tr[name, td(".aside.words", colspan="4")[_(score.trial.failure or "")]])
            continue
        ties, unanswered = score.undecided
        accuracy = [
            b[numbers.percent(score.accuracy)],
            span(".aside")[f" ± {100 * score.spread:.1f}"],
        ]
        used = f"{len(features)}: {some(features, 4)}" if features else "—"
        cells = [
            td[accuracy],
            td[f"{ties:,}"],
            td[f"{unanswered:,}"],
            td(".aside.words", title=some(features, 50))[used],
        ]
        rows.append(tr(data_model=key)[name, cells])
    titles = [_("Model"), _("Accuracy"), _("Ties"), _("No answer"), _("Columns used")]
    failures = {s.trial.failure: None for s in scores.values() if s.ran and s.trial.failure}
    return [
        grid(titles, rows, ".contest"),
        p(".note")[_method(evaluation), " ", _("A tie or no answer counts as a miss.")],
        [p(".note")[_("Some folds could not be fitted. {reason}", reason=why)] for why in failures],
    ]


def _method(evaluation: Evaluation) -> str:
    rows = len(evaluation.y)
    if evaluation.leaves_one_out:
        return _(
            "Each of the {rows} rows is judged by models trained on all the others; ± is the "
            "standard error. Leaving a row out makes its class rarer, which hurts the baseline.",
            rows=rows,
        )
    return _(
        "{rows:,} rows in {folds} stratified folds, each judged by models trained on the others; "
        "± is the standard deviation over folds.",
        rows=rows,
        folds=evaluation.fold_count,
    )


def _outcome(labels: Sequence[str], k: int) -> Node:
    return {TIE: _("tie"), NO_ANSWER: _("no answer")}.get(k) or chip(k, labels[k])


def confusion(scores: Scores, chosen: tuple[int, int] | None) -> Element:
    labels, counts = scores.evaluation.labels, scores.confusion
    outcomes = [*range(len(labels)), *(k for k in (TIE, NO_ANSWER) if counts[:, k].any())]

    def cell(true: int, predicted: int) -> Element:
        if not (count := counts[true, predicted]):
            return td(".aside")["0"]
        look = ".factor" + ".miss" * (true != predicted)
        pressed = str(chosen == (true, predicted)).lower()
        button = act(look, "cell", str(true), str(predicted), aria_pressed=pressed)
        return td(style=tint(true))[button[f"{count:,}"]]

    rows = [
        tr[
            th(scope="row")[chip(k, label)],
            [cell(k, outcome) for outcome in outcomes],
            [
                td["—" if math.isnan(v) else numbers.percent(v)]
                for v in scores.precision_and_recall[k]
            ],
        ]
        for k, label in enumerate(labels)
    ]
    heads = [_outcome(labels, k) for k in outcomes]
    return grid([_("true ↓ predicted →"), *heads, _("Precision"), _("Recall")], rows, ".confusion")


def cell_rows(scores: Scores, cell: tuple[int, int], start: int, chosen: int | None) -> Node:
    evaluation, every = scores.evaluation, scores.rows_in(*cell)
    shown = every[start : start + ROWS_AT_ONCE]
    buttons = [
        act(".link", "row", str(i), aria_pressed=str(i == chosen).lower())[
            f"{evaluation.rows[i] + 1:,}"
        ]
        for i in shown.tolist()
    ]
    heading = p(".facts")[
        b[
            _(
                "Rows {first:,}–{last:,} of {count:,}",
                first=start + 1,
                last=start + len(shown),
                count=len(every),
            )
        ],
        start > 0 and act(".link", "list", str(start - ROWS_AT_ONCE))[_("Previous")],
        start + len(shown) < len(every)
        and act(".link", "list", str(start + ROWS_AT_ONCE))[_("Next")],
    ]
    names = evaluation.data.features[:LISTED_COLUMNS]
    return [heading, listing(evaluation.table.take(shown), buttons, names)]


def push_bars(
    pushes: Mapping[str | None, float], answer: Answer, towards: Element, against: Element
) -> Element:
    """Each push as a factor on the odds, drawn to one side or the other."""
    given = {name: value for term in answer.terms for name, value in term.given.items()}
    pushes = {name: push for name, push in pushes.items() if not math.isnan(push)}
    widest = max([abs(push) for push in pushes.values() if math.isfinite(push)] + [1])
    rows = []
    for name in sorted(pushes, key=lambda name: -abs(pushes[name]))[:MOST_PUSHES]:
        push = pushes[name]
        odds = "∞" if math.isinf(push) else numbers.from_log(abs(push), 3)
        bar = span(".push")[span(style=f"width:{min(1, abs(push) / widest):.0%}"), f"×{odds}"]
        title = _("prior") if name is None else equals(name, given[name][:30])
        rows.append(
            tr[
                th(scope="row")[title],
                td(".against")[push < 0 and bar],
                td(".towards")[push >= 0 and bar],
            ]
        )
    head = thead[tr[td, th(scope="col")[against], th(".towards", scope="col")[towards]]]
    return table(".figures.pushes")[
        caption[_("How each feature multiplies the odds")], head, tbody[rows]
    ]


def evidence(bits: Mapping[str, float], alone: Mapping[str, float]) -> Element:
    top = max([*bits.values(), 1e-9])
    rows = [
        tr[
            th(scope="row")[name],
            td(".wide")[
                span(".bar", style="--class:var(--st-primary-color)")[
                    span(style=f"width:{bits[name] / top:.0%}")
                ]
            ],
            td[f"{bits[name]:.2f}"],
            td[numbers.percent(accuracy)],
        ]
        for name, accuracy in alone.items()
    ]
    return grid([_("Column"), _("Evidence about the class"), _("bits"), _("Accuracy alone")], rows)


def trust(scores: Scores) -> str:
    if not scores.confidence:
        return ""
    claimed, right = scores.confidence
    figures = {
        "model": _(PENS[scores.key].name),
        "claimed": numbers.percent(claimed),
        "right": numbers.percent(right),
    }
    if claimed - right > max(OVERCONFIDENT / 2, min(OVERCONFIDENT, 1 - claimed)):
        return _(
            "{model} is overconfident: it claims {claimed} on average, "
            "and is right {right} of the time.",
            **figures,
        )
    return _("On average {model} claims {claimed}, and is right {right} of the time.", **figures)
