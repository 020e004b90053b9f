"""Points, boundaries and ellipses in the plane, as a Plotly figure."""

from typing import Any

import numpy as np

from explorer.figures import palette
from explorer.models import plane
from explorer.models.classifier import Classifier
from explorer.tables.cells import Floats
from explorer.tables.table import Table

Figure = dict[str, Any]  # Plotly's own schema; go.Figure would spend longer checking than we draw


def _path(lines: list[Floats]) -> dict[str, list[float | None]]:
    points = [p for line in lines for p in [*np.round(line, 3).tolist(), [None, None]]]
    return {"x": [p[0] for p in points], "y": [p[1] for p in points]}


def plane_figure(points: Table, models: dict[str, Classifier]) -> Figure:
    x, y = np.column_stack([points["x1"].numbers, points["x2"].numbers]), points["y"].numbers
    traces: list[dict[str, Any]] = [
        {
            **_path([x[y == k]]),
            "mode": "markers",
            "name": f"y={k}",
            "marker": {"color": palette.colour(k), "symbol": palette.symbol(k), "opacity": 0.6},
        }
        for k in range(2)
    ]
    for (name, model), dash in zip(models.items(), ["dash", "solid"], strict=True):
        line = {"color": "currentColor", "dash": dash, "width": 3}
        traces.append({**_path(plane.boundary(model)), "mode": "lines", "name": name, "line": line})
        for k, ellipse in enumerate(plane.ellipses(model)):
            line = {"color": palette.colour(k), "dash": dash}
            traces.append({**_path([ellipse]), "mode": "lines", "showlegend": False, "line": line})
    axis = {"range": [-plane.REACH, plane.REACH], "constrain": "domain"}
    layout = {
        "xaxis": {**axis, "title": {"text": "x¹"}},
        "yaxis": {**axis, "title": {"text": "x²"}, "scaleanchor": "x"},
    }
    return {"data": traces, "layout": layout}
