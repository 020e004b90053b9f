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
    labels = scores.evaluation.labels
    # With two classes, each curve is the other's mirror.
    classes = [1] if len(labels) == 2 else range(min(len(labels), LEGEND_CLASSES))
    traces = [_diagonal()]
    for k in classes:
        curve = scores.roc(k)
        if curve is None:
            continue
        points, area = curve
        name = charts.text(f"{palette.glyph(k)} {labels[k][:20]}: AUC {area:.3f}")
        line = {"color": palette.colour(k)}
        traces.append(xy(points, mode="lines", line=line, name=name, showlegend=True))
    x_axis = axis(_("False positive rate"), **SHARE)
    y_axis = axis(_("True positive rate"), **SHARE)
    return charts.chart(traces, x_axis, y_axis)


def calibration(compared: Iterable[Scores]) -> Figure:
    """Plot accuracy against confidence. A marker grows with the share of rows behind it."""
    traces = [_diagonal()]
    for scores in compared:
        pen = PENS[scores.key]
        points, counts = scores.calibration()
        shares = counts / max(counts.sum(), 1)
        marker = {"size": charts.values(4 + 16 * np.sqrt(shares))}
        style = {
            "line": {**pen.line, "width": 1.5},
            "marker": marker,
            "cliponaxis": False,
            "name": _(pen.name),
        }
        traces.append(xy(points, mode="lines+markers", showlegend=True, **style))
    x_axis = axis(_("Posterior of the predicted class"), **SHARE)
    y_axis = axis(_("Share that was right"), **SHARE)
    return charts.chart(traces, x_axis, y_axis)


def by_alpha(accuracies: Mapping[float, float]) -> Figure:
    trace = {
        "x": [f"{alpha:g}" for alpha in accuracies],
        "y": list(accuracies.values()),
        "mode": "lines+markers",
        "line": PENS["nb"].line,
    }
    bottom = max(-0.01, min(accuracies.values()) - 0.03)
    top = min(1.01, max(accuracies.values()) + 0.03)
    x_axis = axis(_("Smoothing α"), type="category")
    y_axis = axis(_("Accuracy"), range=[bottom, top], tickformat=".0%")
    return charts.chart([trace], x_axis, y_axis)
