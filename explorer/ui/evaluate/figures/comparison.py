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
    """Say in one plain sentence what the figures mean for this table."""
    naive = scores["nb"]
    baseline = scores["commonest"]
    models = [score for score in scores.values() if score is not baseline]
    best = max(models, key=lambda score: score.accuracy)
    guessing = commonest_share(best.evaluation)
    figures = {
        "model": _(PENS[best.key].name),
        "accuracy": numbers.percent(best.accuracy),
        "guessing": numbers.percent(guessing),
        "naive": numbers.percent(naive.accuracy),
    }
    margin = best.spread if best.evaluation.leaves_one_out else 0
    beats_chance = best.accuracy > guessing + margin
    if not (beats_chance and clearly_better(best, baseline)):
        return _(
            "No model clearly beats always naming the commonest class ({guessing}): the best, "
            "{model}, gets {accuracy}, so do not rely on predictions from this table.",
            **figures,
        )
    others = [score for score in models if score.ran and score is not naive]
    best_other = max(others, key=lambda score: score.accuracy, default=None)
    if best is naive and best_other and not clearly_better(naive, best_other):
        best = best_other  # so that the sentence names both, as too close to call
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
    """Tabulate the compared models. Those that could not be fitted share a row for each reason."""
    rows = []
    unfitted: dict[Message | None, list[Node]] = {}
    fold_failures = []
    for key, score in scores.items():
        failure = score.answers.failure
        if not score.ran:
            unfitted.setdefault(failure, []).append(div[model_name(key)])
            continue
        rows.append(_model_row(key, score))
        if failure and failure not in fold_failures:
            fold_failures.append(failure)
    for reason, names in unfitted.items():
        explanation = td(".aside.words", colspan="4")[_(reason or "")]
        rows.append(tr[th(scope="row")[names], explanation])
    titles = [_("Model"), _("Accuracy"), _("Ties"), _("No answer"), _("Columns used")]
    method = _method(scores["nb"].evaluation)
    warnings = [_("Some folds could not be fitted. {reason}", reason=why) for why in fold_failures]
    return [
        grid(titles, rows, ".contest"),
        p(".note")[method, " ", _("A tie or no answer counts as a miss.")],
        [p(".note")[warning] for warning in warnings],
    ]


def _model_row(key: str, score: Scores) -> Element:
    accuracy = b[numbers.percent(score.accuracy)]
    spread = span(".aside")[f" ± {100 * score.spread:.1f}"]
    ties, unanswered = score.undecided
    features = score.answers.features
    used = f"{len(features)}: {some(features, 4)}" if features else ""
    return tr(data_model=key)[
        th(scope="row")[model_name(key)],
        td[accuracy, spread],
        td[f"{ties:,}"],
        td[f"{unanswered:,}"],
        td(".aside.words", title=some(features, 50), data_label=_("Columns used"))[used],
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
    """Tabulate each column's mutual information with the class, and its accuracy alone."""
    most_bits = max([*bits.values(), 1e-9])
    rows = []
    for name, accuracy in alone.items():
        filled = span(style=f"width:{bits[name] / most_bits:.0%}")
        bar = td(".wide")[span(".bar", style="--class:var(--st-primary-color)")[filled]]
        figures = td[f"{bits[name]:.2f}"], td[numbers.percent(accuracy)]
        rows.append(tr[th(scope="row")[name], bar, figures])
    return grid([_("Column"), _("Evidence about the class"), _("bits"), _("Accuracy alone")], rows)


def trust(scores: Scores) -> str:
    """Say whether the model is right as often as its posteriors claim."""
    if not scores.confidence:
        return ""
    claimed, right = scores.confidence
    figures = {
        "model": _(PENS[scores.key].name),
        "claimed": numbers.percent(claimed),
        "right": numbers.percent(right),
    }
    # The surer the claim, the smaller the gap that matters, down to half the usual one.
    tolerance = max(OVERCONFIDENT / 2, min(OVERCONFIDENT, 1 - claimed))
    if claimed - right > tolerance:
        return _(
            "{model} is overconfident: it claims {claimed} on average, "
            "and is right {right} of the time.",
            **figures,
        )
    return _("On average {model} claims {claimed}, and is right {right} of the time.", **figures)
