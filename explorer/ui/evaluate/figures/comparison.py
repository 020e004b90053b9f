"""What the test of the models found, in tables and plain sentences."""

import math
from collections.abc import Mapping

from htpy import Element, Node, b, div, p, span, td, th, tr

from explorer.figures import numbers
from explorer.figures.charts import PENS
from explorer.figures.listings import grid
from explorer.locales import Message, _
from explorer.models.core.classifier import Classifier
from explorer.models.evaluation.compared import options_of
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.scores import Scores
from explorer.tables.table import abbreviated_list

OVERCONFIDENT = 0.05


def alpha_effect(model: Classifier, accuracies: Mapping[float, float]) -> str:
    """Explain a flat line of accuracy against α. Equal accuracies may hide other answers."""
    has_counts = bool(model.counted) or "text" in model.kinds.values() or model.smooth_prior
    if not has_counts:
        return _("Here α changes no answer. It acts on counts only.")
    if len(set(accuracies.values())) == 1:
        return _("Every α that was tried gives the same accuracy.")
    return ""


def contest(scores: Mapping[str, Scores], evaluation: Evaluation) -> Node:
    """Tabulate the compared models. Those that could not be fitted share a row for each reason."""
    rows = [_model_row(score) for score in scores.values() if score.ran]
    left_out: dict[Message | None, list[str]] = {}
    for key, score in scores.items():
        if not score.ran:
            left_out.setdefault(score.answers.failure, []).append(key)
    if evaluation.waiting:
        left_out[Message("Testing the models…")] = evaluation.waiting
    for reason, keys in left_out.items():
        names = [div[_(PENS[key].name)] for key in keys]
        rows.append(tr[th(scope="row")[names], td(".aside.words", colspan="5")[_(reason or "")]])
    titles = [
        _("Model"),
        _("Accuracy"),
        _("Log loss"),
        _("Ties"),
        _("No answer"),
        _("Columns used"),
    ]
    failures = dict.fromkeys(score.answers.failure for score in scores.values() if score.ran)
    warnings = [
        _("Some folds could not be fitted. {reason}", reason=why) for why in failures if why
    ]
    return [
        grid(titles, rows, ".contest.models"),
        p(".note")[" ".join([_method(evaluation), *_conventions(scores)])],
        [p(".note")[warning] for warning in warnings],
    ]


def _model_row(score: Scores) -> Element:
    accuracy = b[numbers.percent(score.accuracy)]
    spread = span(".aside")[f" ± {100 * score.deviation:.1f}"]
    log_loss = f"{score.log_loss:.3f}" if math.isfinite(score.log_loss) else "∞"
    features = score.answers.features
    used = f"{abbreviated_list(features, 4)} ({len(features)})" if features else ""
    uses_all = len(features) == len(score.evaluation.data.features)
    if uses_all:
        used = _("all {count:,}", count=len(features))
    return tr(data_model=score.key)[
        th(scope="row")[_(PENS[score.key].name)],
        td[accuracy, spread],
        td[log_loss],
        [td(class_=None if count else "aside")[f"{count:,}"] for count in score.undecided],
        td(
            ".aside.words.all" if uses_all else ".aside.words",
            title=abbreviated_list(features, 50),
            data_label=_("Columns used"),
        )[used],
    ]


def _conventions(scores: Mapping[str, Scores]) -> list[str]:
    ran = [score for score in scores.values() if score.ran]
    options = scores["nb"].evaluation.options
    said = [_("Log loss is the mean of −ln p(true class | x); less is better.")]
    if any(math.isinf(score.log_loss) for score in ran):
        said.append(_("It is ∞ once a true class gets 0, or a row gets no answer."))
    if any(any(score.undecided) for score in ran):
        said.append(_("A tie or no answer counts as an error."))
    if any(options_of(score.key, options).alpha > options.alpha for score in ran):
        said.append(_("Models that count pairs use α = 1 here, since many pairs are never seen."))
    return said


def _method(evaluation: Evaluation) -> str:
    rows = len(evaluation.y)
    if training := evaluation.split.training:
        return _(
            "{rows:,} rows are judged by models trained on {others:,} others; ± is the standard "
            "error.",
            rows=rows,
            others=len(training.table),
        )
    if evaluation.leaves_one_out:
        return _(
            "Each of the {rows} rows is judged by models trained on all the others; ± is the "
            "standard error.",
            rows=rows,
        )
    return _(
        "{rows:,} rows in {folds} stratified folds, each judged by models trained on the others; "
        "± is the standard deviation over folds.",
        rows=rows,
        folds=evaluation.fold_count,
    )


def evidence(bits: Mapping[str, float], alone: Mapping[str, float]) -> Node:
    """Tabulate each column's mutual information with the class, and its accuracy alone."""
    most_bits = max([*bits.values(), 1e-9])
    rows = []
    for name, accuracy in alone.items():
        filled = span(style=f"width:{bits[name] / most_bits:.0%}")
        bar = td(".wide")[span(".bar", style="--class:var(--st-primary-color)")[filled]]
        figures = td[f"{bits[name]:.2f}"], td[numbers.percent(accuracy)]
        rows.append(tr[th(scope="row")[name], bar, figures])
    return grid(
        [_("Column"), _("Mutual information with the class"), _("bits"), _("Accuracy alone")], rows
    )


def calibration_sentence(scores: Scores) -> str:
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
