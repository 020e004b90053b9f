"""A self-contained HTML page, which opens offline and prints."""

from htpy import Element, Node, body, h1, head, html, meta, style, title
from markupsafe import Markup

from explorer.figures.charts import Figure
from explorer.figures.curves import svg

group, path = Element("g"), Element("path")


def document(heading: str, content: Node, styles: str, language: str) -> str:
    top = head[
        meta(charset="utf-8"),
        meta(name="viewport", content="width=device-width"),
        title[heading],
        style[Markup(styles)],
    ]
    return str(html(lang=language)[top, body(".bx.paper")[h1[heading], content]])


def plane_as_svg(figure: Figure, label: str) -> Element:
    """The plane is all shapes, so it needs no script."""
    layout = figure["layout"]
    (left, right), (bottom, top) = layout["xaxis"]["range"], layout["yaxis"]["range"]
    shapes = [
        path(
            {"fill-rule": shape.get("fillrule", "evenodd"), "vector-effect": "non-scaling-stroke"},
            d=shape["path"],
            fill=shape.get("fillcolor", "none"),
            stroke=shape["line"].get("color", "none"),
            stroke_width=str(shape["line"]["width"]),
            stroke_dasharray=shape["line"]
            .get("dash", "solid")
            .replace("solid", "none")
            .replace("dot", "2"),
        )
        for shape in layout["shapes"]
    ]
    placed = f"scale({640 / (right - left)} {-480 / (top - bottom)}) translate({-left} {-top})"
    return svg(".printed", {"viewBox": "0 0 640 480"}, role="img", aria_label=label)[
        group(transform=placed)[shapes]
    ]
