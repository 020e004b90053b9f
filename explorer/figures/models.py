"""A model's name beside its line, and the table of errors on a plane."""

from collections.abc import Sequence

from htpy import Element, Node, b, p, span, td, th, tr

from explorer.figures import numbers
from explorer.figures.charts import PENS
from explorer.figures.curves import line, svg
from explorer.figures.listings import grid
from explorer.locales import _
from explorer.models.plane.classifiers import PlaneClassifier
from explorer.models.plane.outcomes import Outcomes


def model_name(key: str) -> Element:
    pen = PENS[key]
    dashes = pen.dash.replace("solid", "none")
    style = f"stroke:{pen.colour};stroke-width:{pen.width};stroke-dasharray:{dashes}"
    stroke = line(x1="0", x2="32", y1="6", y2="6", style=style)
    swatch = svg(".swatch", aria_hidden="true")[stroke]
    return span(".model")[swatch, _(pen.name)]


def error_table(classifiers: Sequence[PlaneClassifier]) -> Node:
    if not classifiers or classifiers[0].plane.typed:
        return None
    if classifiers[0].losses:
        return _loss_table(classifiers)
    rows = [
        tr(data_model=classifier.key)[
            th(scope="row")[model_name(classifier.key)],
            td[numbers.percent(classifier.training_error)],
            classifier.fresh_error is not None and td[b[numbers.percent(classifier.fresh_error)]],
        ]
        for classifier in classifiers
    ]
    return [grid([_("Error on"), *_point_sets(classifiers[0])], rows), _ties(classifiers)]


def _point_sets(classifier: PlaneClassifier) -> list[str]:
    return [_("training points"), *([_("fresh points")] if classifier.plane.scene else [])]


def _loss_table(classifiers: Sequence[PlaneClassifier]) -> Node:
    def cell(outcomes: Outcomes) -> Element:
        shares = [p(".aside")[share] for share in _shares(outcomes)]
        return td[b[numbers.decimal(outcomes.loss, 3)], shares]

    rows = [
        tr(data_model=model.key)[
            th(scope="row")[model_name(model.key)], [cell(outcomes) for outcomes in model.outcomes]
        ]
        for model in classifiers
    ]
    tied = any(model.ties for model in classifiers)
    return [
        grid([_("Mean loss on"), *_point_sets(classifiers[0])], rows),
        tied and p(".note")[_("Actions that tie at a point share it equally.")],
    ]


def _shares(outcomes: Outcomes) -> list[str]:
    error = outcomes.error
    wrong = [] if error is None else [_("wrong: {share}", share=numbers.percent(error))]
    others = [
        _("“{action}”: {share}", action=action, share=numbers.percent(share))
        for action, share in outcomes.others.items()
    ]
    return wrong + others


def outcome_words(outcomes: Outcomes) -> str:
    """Say how often a wrong class is named, and how often each other action is taken."""
    return _("; ").join(_shares(outcomes))


def _ties(classifiers: Sequence[PlaneClassifier]) -> Node:
    tied = [
        f"{_(PENS[model.key].name)}\u00a0({model.ties:,})" for model in classifiers if model.ties
    ]
    if not tied:
        return None
    return p(".note")[
        _(
            "A tie counts as an error. Ties among the {count:,} training points: {models}.",
            count=len(classifiers[0].plane.y),
            models=", ".join(tied),
        )
    ]
