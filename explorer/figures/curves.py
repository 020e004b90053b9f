"""Small density curves as SVG, far lighter than a chart each."""

from collections.abc import Mapping

import numpy as np
from htpy import Element

from explorer.figures.palette import tint
from explorer.tables.cells import Floats

svg, polygon, line = Element("svg"), Element("polygon"), Element("line")

WIDTH, HEIGHT = 200, 48


def density_curves(x: Floats, heights: Mapping[int, Floats], mark: float, label: str) -> Element:
    """Draw each class's density, and a line at the mark unless that is NaN."""
    pixels_across = np.interp(x, x[[0, -1]], [1, WIDTH - 1])
    peak = max(density.max() for density in heights.values())
    shapes = []
    for k, density in heights.items():
        pixels_down = HEIGHT - density / peak * (HEIGHT - 2)
        points = zip(pixels_across, pixels_down, strict=True)
        outline = " ".join(f"{across:.1f},{down:.1f}" for across, down in points)
        shapes.append(polygon(points=f"1,{HEIGHT} {outline} {WIDTH - 1},{HEIGHT}", style=tint(k)))
    if not np.isnan(mark):
        at = f"{np.interp(mark, x, pixels_across):.1f}"
        shapes.append(line(x1=at, x2=at, y1="0", y2=str(HEIGHT)))
    frame = {"viewBox": f"0 0 {WIDTH} {HEIGHT}", "preserveAspectRatio": "none"}
    return svg(".curves", frame, role="img", aria_label=label)[shapes]
