"""What cross-validation found, in tables and plain sentences."""

from collections.abc import Mapping

from htpy import Element, Node, b, div, p, span, td, th, tr

from explorer.figures import numbers
from explorer.figures.charts import PENS
from explorer.figures.listings import grid
from explorer.figures.models import model_name
from explorer.locales import Message, _
from explorer.models.core.classifier import Classifier
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.scores import Scores, clearly_better, commonest_share
from explorer.tables.table import some

OVERCONFIDENT = 0.05


def meaning(scores: Mapping[str, Scores]) -> str:
    """Say in one plain sentence what the figures mean for this table."""
    naive = scores["nb"]
    baseline = scores["commonest"]
    others = [score for score in scores.values() if score.ran and score not in (naive, baseline)]
    useful = [score for score in [naive, *others] if _beats_guessing(score, baseline)]
    if not useful:
        return _(
            "No model clearly beats always naming the commonest class ({guessing}): the best, "
            "{model}, gets {accuracy}, so do not rely on predictions from this table.",
            **_figures(_most_accurate([naive, *others]), naive),
        )
    if better := [score for score in useful if clearly_better(score, naive)]:
        return _(
            "{model} suits this table better than Naive Bayes: it is right on {accuracy} of unseen "
            "rows, against {naive}, and {guessing} for always naming the commonest class.",
            **_figures(_most_accurate(better), naive),
        )
    if close := [score for score in others if _too_close(score, naive)]:
        return _(
            "{model} ({accuracy}) and Naive Bayes ({naive}) are too close to call on unseen rows; "
            "always naming the commonest class gets {guessing}.",
            **_figures(_most_accurate(close), naive),
        )
    if naive in useful:
        return _(
            "Naive Bayes suits this table: it is right on {accuracy} of the rows that it has not "
            "seen, against {guessing} for always naming the commonest class.",
            **_figures(naive, naive),
        )
    return ""


def _beats_guessing(score: Scores, baseline: Scores) -> bool:
    margin = score.spread if score.evaluation.leaves_one_out else 0
    beats_share = score.accuracy > commonest_share(score.evaluation) + margin
    return beats_share and clearly_better(score, baseline)


def _too_close(first: Scores, second: Scores) -> bool:
    return not clearly_better(first, second) and not clearly_better(second, first)


def _most_accurate(scores: list[Scores]) -> Scores:
    return max(scores, key=lambda score: score.accuracy)


def _figures(named: Scores, naive: Scores) -> dict[str, str]:
    return {
        "model": _(PENS[named.key].name),
        "accuracy": numbers.percent(named.accuracy),
        "guessing": numbers.percent(commonest_share(named.evaluation)),
        "naive": numbers.percent(naive.accuracy),
    }


def alpha_effect(model: Classifier, accuracies: Mapping[float, float]) -> str:
    """Explain a flat line of accuracy against α. Equal accuracies may hide other answers."""
    has_counts = bool(model.counted) or "text" in model.kinds.values() or model.smooth_prior
    if not has_counts:
        return _("Here α changes no answer. It acts on counts only.")
    if len(set(accuracies.values())) == 1:
        return _("Every α that was tried gives the same accuracy.")
    return ""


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
            "standard error. Leaving a row out makes its class rarer, which can hurt the baseline.",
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
        sentence = _(
            "{model} is overconfident: it claims {claimed} on average, "
            "and is right {right} of the time.",
            **figures,
        )
    else:
        sentence = _(
            "On average {model} claims {claimed}, and is right {right} of the time.", **figures
        )
    if any(scores.undecided):
        sentence += " " + _("Rows with a tie or no answer are left out of that.")
    return sentence
