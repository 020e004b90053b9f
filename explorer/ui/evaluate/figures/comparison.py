"""What cross-validation found, in tables and plain sentences."""

from collections.abc import Mapping

from htpy import Element, Node, b, div, p, span, td, th, tr

from explorer.figures import numbers
from explorer.figures.charts import PENS
from explorer.figures.listings import grid
from explorer.figures.models import model_name
from explorer.locales import Message, _
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.scores import Scores, clearly_better, commonest_share
from explorer.tables.table import some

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
    others = [s for s in scores.values() if s.ran and s not in (naive, baseline)]
    rival = max(others, key=lambda s: s.accuracy, default=None)
    if best is naive and rival and not clearly_better(naive, rival):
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
    unfitted: dict[Message | None, list[Node]] = {}
    for key, score in scores.items():
        if not score.ran:
            unfitted.setdefault(score.answers.failure, []).append(div[model_name(key)])
            continue
        name, features = th(scope="row")[model_name(key)], score.answers.features
        ties, unanswered = score.undecided
        accuracy = [
            b[numbers.percent(score.accuracy)],
            span(".aside")[f" ± {100 * score.spread:.1f}"],
        ]
        used = f"{len(features)}: {some(features, 4)}" if features else ""
        cells = [
            td[accuracy],
            td[f"{ties:,}"],
            td[f"{unanswered:,}"],
            td(".aside.words", title=some(features, 50), data_label=_("Columns used"))[used],
        ]
        rows.append(tr(data_model=key)[name, cells])
    for why, names in unfitted.items():
        rows.append(tr[th(scope="row")[names], td(".aside.words", colspan="4")[_(why or "")]])
    titles = [_("Model"), _("Accuracy"), _("Ties"), _("No answer"), _("Columns used")]
    failures = {s.answers.failure: None for s in scores.values() if s.ran and s.answers.failure}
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


def evidence(bits: Mapping[str, float], alone: Mapping[str, float]) -> Element:
    top = max([*bits.values(), 1e-9])
    rows = []
    for name, accuracy in alone.items():
        filled = span(style=f"width:{bits[name] / top:.0%}")
        bar = td(".wide")[span(".bar", style="--class:var(--st-primary-color)")[filled]]
        figures = td[f"{bits[name]:.2f}"], td[numbers.percent(accuracy)]
        rows.append(tr[th(scope="row")[name], bar, figures])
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
