"""Small density curves as SVG, far lighter than a chart each."""

from collections.abc import Mapping

import numpy as np
from htpy import Element

from explorer.figures.palette import tint
from explorer.tables.cells import Floats

svg, polygon, line = Element("svg"), Element("polygon"), Element("line")

WIDTH, HEIGHT = 200, 48


def bell_curves(x: Floats, heights: Mapping[int, Floats], mark: float, label: str) -> Element:
    """A curve per class position, and a line at the mark unless that is NaN."""
    across = np.interp(x, x[[0, -1]], [1, WIDTH - 1])
    top = max(curve.max() for curve in heights.values())
    shapes = []
    for k, curve in heights.items():
        points = zip(across, HEIGHT - curve / top * (HEIGHT - 2), strict=True)
        outline = " ".join(f"{a:.1f},{b:.1f}" for a, b in points)
        shapes.append(polygon(points=f"1,{HEIGHT} {outline} {WIDTH - 1},{HEIGHT}", style=tint(k)))
    if not np.isnan(mark):
        at = f"{np.interp(mark, x, across):.1f}"
        shapes.append(line(x1=at, x2=at, y1="0", y2=str(HEIGHT)))
    frame = {"viewBox": f"0 0 {WIDTH} {HEIGHT}", "preserveAspectRatio": "none"}
    return svg(".curves", frame, role="img", aria_label=label)[shapes]
