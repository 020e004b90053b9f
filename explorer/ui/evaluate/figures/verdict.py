"""The sentence that names the best model, and says why it wins on this table."""

from htpy import Node, p

from explorer.figures import numbers, remarks
from explorer.figures.actions import act
from explorer.figures.charts import PENS
from explorer.locales import _
from explorer.models.core.options import ModelKey
from explorer.models.evaluation.reasons import Reasons
from explorer.models.evaluation.scores import Scores
from explorer.models.evaluation.verdict import Verdict

NAMED_COLUMNS, NAMED_PAIRS = 3, 2


def verdict_of(verdict: Verdict, reasons: Reasons) -> Node:
    """Name the best model, and say why it wins."""
    offer = verdict.has_too_few_rows and act(".fix", "sample")[_("Try a larger table")]
    said = why(reasons)
    return [p(".verdict")[meaning(verdict), " ", offer], bool(said) and p(".reasons")[said]]


def meaning(verdict: Verdict) -> str:
    best, naive = verdict.best, verdict.naive
    if verdict.has_too_few_rows:
        return _(
            "{rows} rows are too few to judge any model: the best, {model}, gets {accuracy}, "
            "and always guessing the majority class gets {guessing}.",
            rows=len(best.evaluation.y),
            **_figures(best, verdict),
        )
    if not verdict.useful:
        return _(
            "No model clearly beats always guessing the majority class ({guessing}): the "
            "best, {model}, gets {accuracy}, so do not rely on predictions from this table.",
            **_figures(best, verdict),
        )
    if best is naive and not verdict.close:
        return _(
            "Naive Bayes suits this table: it is right on {accuracy} of the rows that it has "
            "not seen, against {guessing} for always guessing the majority class.",
            **_figures(best, verdict),
        )
    if not verdict.beats_naive:
        return _(
            "{model} ({accuracy}) and Naive Bayes ({naive}) are too close to call on unseen "
            "rows; always guessing the majority class gets {guessing}.",
            **_figures(verdict.close[0] if best is naive else best, verdict),
        )
    if verdict.close:
        return _(
            "{model} ({accuracy}) beats Naive Bayes ({naive}) on unseen rows, but is too "
            "close to call with {others}; always guessing the majority class gets {guessing}.",
            others=_(", ").join(_(PENS[score.key].name) for score in verdict.close),
            **_figures(best, verdict),
        )
    return _(
        "{model} is best here: it is right on {accuracy} of unseen rows, against {naive} for "
        "Naive Bayes, and {guessing} for always guessing the majority class.",
        **_figures(best, verdict),
    )


def _figures(named: Scores, verdict: Verdict) -> dict[str, str]:
    return {
        "model": _(PENS[named.key].name),
        "accuracy": numbers.percent(named.accuracy),
        "guessing": numbers.percent(verdict.baseline.accuracy),
        "naive": numbers.percent(verdict.naive.accuracy),
    }


def why(reasons: Reasons) -> str:
    names = [f"“{name}”" for name in reasons.misshapen]
    pairs = [_("“{first}” with “{second}”", first=a, second=b) for a, b in reasons.dependent]
    found = [
        reasons.smoothing_gain
        and _("Smoothing alone gains {points} points.", points=_points(reasons.smoothing_gain)),
        names and _("Not Gaussian: {names}.", names=_first(names, NAMED_COLUMNS)),
        names
        and reasons.cuts_gain
        and _("Discretising gains {points} points.", points=_points(reasons.cuts_gain)),
        pairs and _("Dependent within a class: {pairs}.", pairs=_first(pairs, NAMED_PAIRS)),
        pairs
        and reasons.dependence_gain
        and _("Counting pairs gains {points} points.", points=_points(reasons.dependence_gain)),
    ]
    said = " ".join(str(sentence) for sentence in found if sentence)
    return said and _("Why Naive Bayes loses here. {reasons}", reasons=said)


def _points(gain: float) -> str:
    return f"{100 * gain:.1f}"


def _first(items: list[str], most: int) -> str:
    listed = _(", ").join(items[:most])
    if len(items) <= most:
        return listed
    return _("{listed} and {count:,} more", listed=listed, count=len(items) - most)


def better_model(verdict: Verdict, in_use: ModelKey) -> Node:
    """Offer the best model to someone who is about to predict with a clearly worse one."""
    if not verdict.clearly_beats(in_use):
        return None
    name = _(PENS[verdict.best.key].name)
    said = _("{model} was clearly more accurate in the test.", model=name)
    use = act(".fix", "use", verdict.best.key)[_("Predict with it")]
    return remarks.notice(said, use, tone="change")
