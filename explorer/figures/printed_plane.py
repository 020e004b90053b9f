"""The picture from Boundaries for a document, as SVG that needs no script."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from htpy import Element, Node, p

from explorer.figures import numbers
from explorer.figures.charts import Figure
from explorer.figures.curves import svg
from explorer.figures.document import Picture
from explorer.figures.line import line_figure, line_words
from explorer.figures.models import error_table
from explorer.figures.parameters import parameters
from explorer.figures.plane import axis_names, legend, plane_figure
from explorer.lesson.boundaries import BoundarySettings
from explorer.locales import _
from explorer.models.plane.classifiers import FittedModel, PlaneClassifier
from explorer.models.plane.line import Line
from explorer.models.plane.plane import Plane
from explorer.models.plane.regions import Grid

group, path = Element("g"), Element("path")

WIDTH, HEIGHT = 640, 480  # of a printed plane


def plane_title(plane: Plane) -> str:
    return _("Boundaries") + ": " + ", ".join(axis_names(plane))


def printed_plane(
    models: Sequence[FittedModel], settings: BoundarySettings, truth: Sequence[PlaneClassifier] = ()
) -> Node:
    """Draw the models, and `truth`, the Bayes-optimal classifier, with the ranges and errors."""
    first, plane = models[0], models[0].plane
    window = settings.window or plane.window
    line = Line(first) if plane.is_line else None
    if line:
        figure = line_figure(plane, line, settings)
    else:
        figure = plane_figure(plane, [*models, *truth], models, settings, Grid(window))
    ends = [numbers.decimal(end) for end in window]
    ranges = zip(ends[::2], axis_names(plane), ends[1::2], strict=False)
    return [
        Picture([legend(first.actions), _as_svg(figure, plane_title(plane))]),
        p(".aside")[", ".join(map(" ≤ ".join, ranges))],
        parameters(first, range(len(plane.labels)), priors=True) if plane.typed else None,
        error_table([*models, *truth]),
        line_words(line) if line else None,
    ]


def _as_svg(figure: Figure, label: str) -> Element:
    """Redraw a Plotly figure of the plane, which is all shapes, so that it needs no script."""
    layout = figure["layout"]
    left, right = layout["xaxis"]["range"]
    bottom, top = layout["yaxis"]["range"]
    scale = f"scale({WIDTH / (right - left)} {-HEIGHT / (top - bottom)})"
    shift = f"translate({-left} {-top})"
    paths = [_as_path(shape) for shape in layout["shapes"]]
    frame = svg(".printed", {"viewBox": f"0 0 {WIDTH} {HEIGHT}"}, role="img", aria_label=label)
    return frame[group(transform=f"{scale} {shift}")[paths]]


def _outlined(shape: dict[str, Any]) -> str:
    """Return a shape's path, with its outline, if it has one, drawn around each point."""
    points: str = shape["path"]
    if "outline" not in shape:
        return points
    steps = np.diff(shape["outline"], axis=0, prepend=0)
    return points.replace("Z", "m" + "l".join(f"{x:.4g},{y:.4g}" for x, y in steps) + "Z")


def _as_path(shape: dict[str, Any]) -> Element:
    line = shape["line"]
    dashes = line.get("dash", "solid").replace("solid", "none").replace("dot", "2")
    return path(
        {"fill-rule": shape.get("fillrule", "evenodd"), "vector-effect": "non-scaling-stroke"},
        d=_outlined(shape),
        fill=shape.get("fillcolor", "none"),
        stroke=line.get("color", "none"),
        stroke_width=str(line["width"]),
        stroke_dasharray=dashes,
    )
