"""The surfaces p(y)·p(x|y) in three dimensions. The boundary is where they cross."""

from dataclasses import replace

import numpy as np

from explorer.figures import charts, palette
from explorer.figures.charts import Figure, Trace, values
from explorer.figures.plane import LEGEND_CLASSES, axis_names
from explorer.models.core.notation import equals
from explorer.models.plane.classifiers import FittedModel
from explorer.models.plane.regions import Grid, ridge
from explorer.models.plane.windows import Window
from explorer.tables.cells import Floats


def surfaces(model: FittedModel, window: Window) -> Figure:
    model = replace(model, losses=None)  # losses move the boundary, but not the surfaces
    grid = Grid(window, 57, 43)
    heights = grid.joint(model)
    # Far out, both surfaces are flat. A tiny lift, zero at the boundary, keeps the winner on top.
    heights = heights + np.tanh(grid.margins(model)) * heights.max() / 200
    traces = [
        _surface(grid, heights[k], k, model.plane.labels[k]) for k in model.classes[:LEGEND_CLASSES]
    ]
    traces.append(_boundary(model, window, lift=heights.max() / 100))
    return {"data": traces, "layout": _layout(model)}


def _surface(grid: Grid, heights: Floats, k: int, label: str) -> Trace:
    return {
        "type": "surface",
        "x": values(grid.x1),
        "y": values(grid.x2),
        "z": values(heights),
        "colorscale": [[0, palette.colour(k)], [1, palette.colour(k)]],
        "showscale": False,
        "showlegend": True,
        "lighting": {"ambient": 0.7, "diffuse": 0.6},
        "name": charts.text(equals("y", label[:24])),
        "hoverinfo": "skip",
        "contours": {axis: {"highlight": False} for axis in "xyz"},
    }


def _boundary(model: FittedModel, window: Window, lift: float) -> Trace:
    """Draw the line where the surfaces cross, lifted clear of them."""
    line = charts.joined(Grid(window).boundary(model))
    heights = values(ridge(model, line) + lift)
    pen = {"color": charts.PENS[model.key].colour, "width": 7}
    return charts.xy(line, type="scatter3d", z=heights, mode="lines", line=pen, hoverinfo="skip")


def _layout(model: FittedModel) -> dict[str, object]:
    titles = [*map(charts.text_in_3d, axis_names(model.plane)), "p(x, y)"]
    axes = {
        f"{axis}axis": {"title": {"text": title}, "gridcolor": "gray", "nticks": 5}
        for axis, title in zip("xyz", titles, strict=True)
    }
    view = {
        "aspectratio": {"x": 1.3, "y": 1, "z": 0.55},
        "camera": {"eye": {"x": -0.85, "y": -2.05, "z": 1.0}},
    }
    return {
        "scene": axes | view,
        "margin": dict.fromkeys("lrtb", 0),
        "legend": {"x": 0.01, "y": 0.99},
        "uirevision": "surfaces",
    }
