"""Each model's accuracy with its interval, against the majority class. A row chooses its model."""

from collections.abc import Callable, Mapping
from functools import partial

from htpy import Element, Node, b, div, p, span

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.locales import Message, _
from explorer.models.classifiers.choice import IN_BRIEF, MODELS
from explorer.models.core.options import ModelKey
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.scores import Scores
from explorer.tables.table import abbreviated_list

Scale = Callable[[float], str]  # turns an accuracy into a place across the chart


def accuracy_chart(scores: Mapping[str, Scores], evaluation: Evaluation, in_use: ModelKey) -> Node:
    tested = [score for score in scores.values() if score.ran]
    baseline = scores["commonest"].accuracy
    ends = [baseline, *(end for score in tested if score.key in MODELS for end in score.interval)]
    scale = partial(_place, min(ends) - 0.02, max(ends) + 0.02)
    rows = [
        _row(key, scores.get(key), scale, key == in_use)
        for key in MODELS
        if key in evaluation.waiting or (key in scores and scores[key].ran)
    ]
    legend = _(
        "Choose the model that explains and predicts. A bar is the 95% interval of its accuracy on "
        "{rows:,} test rows. The dashed line, {share}, is always guessing the majority class.",
        rows=len(evaluation.y),
        share=numbers.percent(baseline),
    )
    chart = div(
        ".accuracy", role="group", aria_label=_("Model"), style=f"--baseline:{scale(baseline)}"
    )
    return [chart[rows], p(".note")[legend], [p(".note")[line] for line in _left_out(scores)]]


def _place(low: float, high: float, accuracy: float) -> str:
    return f"{(accuracy - low) / (high - low):.2%}"


def _row(key: ModelKey, score: Scores | None, scale: Scale, is_in_use: bool) -> Element:
    name = span(".name")[b[_(MODELS[key])], " ", span(".aside")[_(IN_BRIEF[key])]]
    row = act("", "use", key, pressed=is_in_use, data_model=key)
    if not score:
        return row[name, span(".track"), span(".value")["…"]]
    low, high = score.interval
    marks = f"--low:{scale(low)};--high:{scale(high)};--at:{scale(score.accuracy)}"
    interval = f"{numbers.percent(low)} – {numbers.percent(high)}"
    track = span(".track.tested", style=marks, title=interval)
    return row[name, track, span(".value")[numbers.percent(score.accuracy)]]


def _left_out(scores: Mapping[str, Scores]) -> list[str]:
    """Say why some models could not be tested, in one line for each reason."""
    by_reason: dict[Message | None, list[str]] = {}
    for key in MODELS:
        if key in scores and not scores[key].ran:
            by_reason.setdefault(scores[key].answers.failure, []).append(_(MODELS[key]))
    return [
        _("Not tested: {models}. {reason}", models=abbreviated_list(names, 8), reason=reason or "")
        for reason, names in by_reason.items()
    ]
