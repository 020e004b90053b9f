"""The charts of the Evaluate page."""

from collections.abc import Iterable, Mapping

import numpy as np

from explorer.figures import charts, palette
from explorer.figures.charts import PENS, Figure, Trace, axis, xy
from explorer.figures.plane import LEGEND_CLASSES
from explorer.locales import _
from explorer.models.evaluation.scores import Scores

SHARE = {"range": [-0.02, 1.02], "tickformat": ".0%"}


def _diagonal() -> Trace:
    return xy(np.array([[0.0, 0], [1, 1]]), mode="lines", line={"color": "gray", "width": 1})


def roc(scores: Scores) -> Figure:
    labels, traces = scores.evaluation.labels, [_diagonal()]
    # With two classes, each curve is the other's mirror.
    for k in [1] if len(labels) == 2 else range(min(len(labels), LEGEND_CLASSES)):
        if found := scores.roc(k):
            name = charts.text(f"{palette.glyph(k)} {labels[k][:20]}: AUC {found[1]:.3f}")
            line = {"color": palette.colour(k)}
            traces.append(xy(found[0], mode="lines", line=line, name=name, showlegend=True))
    return charts.chart(
        traces, axis(_("False positive rate"), **SHARE), axis(_("True positive rate"), **SHARE)
    )


def calibration(contenders: Iterable[Scores]) -> Figure:
    traces = [_diagonal()]
    for scores in contenders:
        (points, counts), pen = scores.calibration(), PENS[scores.key]
        marker = {"size": charts.values(4 + 16 * np.sqrt(counts / max(counts.sum(), 1)))}
        style = {
            "line": {**pen.line, "width": 1.5},
            "marker": marker,
            "cliponaxis": False,
            "name": _(pen.name),
        }
        traces.append(xy(points, mode="lines+markers", showlegend=True, **style))
    return charts.chart(
        traces, axis(_("Posterior claimed"), **SHARE), axis(_("Share that was right"), **SHARE)
    )


def by_alpha(accuracies: Mapping[float, float]) -> Figure:
    trace = {
        "x": [f"{alpha:g}" for alpha in accuracies],
        "y": list(accuracies.values()),
        "mode": "lines+markers",
        "line": PENS["nb"].line,
    }
    low, high = min(accuracies.values()), max(accuracies.values())
    span = {"range": [max(-0.01, low - 0.03), min(1.01, high + 0.03)], "tickformat": ".0%"}
    return charts.chart(
        [trace], axis(_("Smoothing α"), type="category"), axis(_("Accuracy"), **span)
    )
