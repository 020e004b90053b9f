"""A model's name beside its line, and the table of errors on a plane."""

from collections.abc import Sequence

from htpy import Element, Node, b, p, span, td, th, tr

from explorer.figures import numbers
from explorer.figures.charts import PENS
from explorer.figures.curves import line, svg
from explorer.figures.listings import grid
from explorer.locales import _
from explorer.models.plane.plane import PlaneClassifier


def model_name(key: str) -> Element:
    pen = PENS[key]
    dashes = pen.dash.replace("solid", "none")
    style = f"stroke:{pen.colour};stroke-width:{pen.width};stroke-dasharray:{dashes}"
    stroke = line(x1="0", x2="32", y1="6", y2="6", style=style)
    swatch = svg(".swatch", aria_hidden="true")[stroke]
    return span(".model")[swatch, _(pen.name)]


def error_table(classifiers: Sequence[PlaneClassifier]) -> Node:
    if not classifiers:
        return None
    rows = [
        tr(data_model=classifier.key)[
            th(scope="row")[model_name(classifier.key)],
            td[numbers.percent(classifier.training_error)],
            classifier.fresh_error is not None and td[b[numbers.percent(classifier.fresh_error)]],
        ]
        for classifier in classifiers
    ]
    titles = [_("Error on"), _("training points")]
    if classifiers[0].plane.scene is not None:
        titles.append(_("fresh points"))
    return [grid(titles, rows), _ties(classifiers)]


def _ties(classifiers: Sequence[PlaneClassifier]) -> Node:
    tied = [f"{_(PENS[each.key].name)}\u00a0({each.ties:,})" for each in classifiers if each.ties]
    if not tied:
        return None
    return p(".note")[
        _(
            "A tie counts as an error. Ties among the {count:,} training points: {models}.",
            count=len(classifiers[0].plane.y),
            models=", ".join(tied),
        )
    ]
