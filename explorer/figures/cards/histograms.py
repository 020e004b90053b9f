"""A discretised column's histogram by class, with its cuts and the Gaussians they replace."""

from collections.abc import Sequence

import numpy as np
from htpy import Element, Node, p, span

from explorer.figures import numbers
from explorer.figures.curves import WIDTH, line, polygon, svg
from explorer.figures.palette import tint
from explorer.locales import _
from explorer.models.factors.cuts import CutFactor
from explorer.tables.cells import Floats

polyline, rect = Element("polyline"), Element("rect")

HEIGHT = 64
TALLEST = 1.5  # a narrow bell curve is cut off at so many times the tallest bar


def histogram(factor: CutFactor, classes: Sequence[int], lit: int | None) -> Node:
    """Draw the picture, with the interval at position `lit` shaded."""
    if factor.histogram is None:
        return None
    edges, bars = factor.histogram.edges, factor.histogram.densities
    x, bells = factor.histogram.bell_curves()
    tallest_bar = bars[list(classes)].max()
    peak = np.clip(bells[list(classes)].max(), tallest_bar, TALLEST * tallest_bar)

    def across(values: Floats) -> Floats:
        return np.asarray(np.interp(values, edges[[0, -1]], [1, WIDTH - 1]), float)

    def points(values: Floats, heights: Floats) -> str:
        down = np.maximum(HEIGHT - heights / peak * (HEIGHT - 2), -HEIGHT)
        return " ".join(f"{a:.1f},{d:.1f}" for a, d in zip(across(values), down, strict=True))

    cuts = across(factor.edges)
    shapes = []
    if lit is not None:
        left, right = [1, *cuts, WIDTH - 1][lit : lit + 2]
        shapes.append(rect(x=f"{left:.1f}", width=f"{right - left:.1f}", height=HEIGHT))
    for k in classes:
        steps = np.concatenate([[0], np.repeat(bars[k], 2), [0]])
        shapes.append(polygon(points=points(np.repeat(edges, 2), steps), style=tint(k)))
    shapes += [polyline(points=points(x, bells[k]), style=tint(k)) for k in classes]
    shapes += [line(x1=f"{at:.1f}", x2=f"{at:.1f}", y1=0, y2=HEIGHT) for at in cuts]
    label = _(
        "Histogram of {name} for each class. Upright lines are the cut points, and the curves are "
        "the Gaussians that they replace.",
        name=factor.name,
    )
    frame = {"viewBox": f"0 0 {WIDTH} {HEIGHT}", "preserveAspectRatio": "none"}
    ends = [span[numbers.mean_text(end, edges[1] - edges[0])] for end in edges[[0, -1]]]
    return [
        svg(".curves.histogram", frame, role="img", aria_label=label)[shapes],
        p(".ends", title=label)[ends[0], span[_("bars: rows; curves: Gaussians")], ends[1]],
    ]
