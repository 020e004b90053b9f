"""A self-contained HTML page, which opens offline and prints."""

from typing import Any

from htpy import Element, Node, body, h1, head, html, meta, style, title
from markupsafe import Markup

from explorer.figures.charts import Figure
from explorer.figures.curves import svg

group, path = Element("g"), Element("path")

WIDTH, HEIGHT = 640, 480  # of a printed plane


def document(heading: str, content: Node, styles: str, language: str) -> str:
    top = head[
        meta(charset="utf-8"),
        meta(name="viewport", content="width=device-width"),
        title[heading],
        style[Markup(styles)],
    ]
    return str(html(lang=language)[top, body(".bx.paper")[h1[heading], content]])


def plane_as_svg(figure: Figure, label: str) -> Element:
    """Redraw a Plotly figure of the plane, which is all shapes, so that it needs no script."""
    layout = figure["layout"]
    left, right = layout["xaxis"]["range"]
    bottom, top = layout["yaxis"]["range"]
    scale = f"scale({WIDTH / (right - left)} {-HEIGHT / (top - bottom)})"
    shift = f"translate({-left} {-top})"
    paths = [_as_path(shape) for shape in layout["shapes"]]
    frame = svg(".printed", {"viewBox": f"0 0 {WIDTH} {HEIGHT}"}, role="img", aria_label=label)
    return frame[group(transform=f"{scale} {shift}")[paths]]


def _as_path(shape: dict[str, Any]) -> Element:
    line = shape["line"]
    dashes = line.get("dash", "solid").replace("solid", "none").replace("dot", "2")
    return path(
        {"fill-rule": shape.get("fillrule", "evenodd"), "vector-effect": "non-scaling-stroke"},
        d=shape["path"],
        fill=shape.get("fillcolor", "none"),
        stroke=line.get("color", "none"),
        stroke_width=str(line["width"]),
        stroke_dasharray=dashes,
    )
