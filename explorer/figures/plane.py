"""The plane: points, boundaries, ellipses, shading, and the probe with its bells.

Each is one Plotly shape. As traces they take three times as long to redraw, mostly in styling
every point by itself.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from htpy import Element, div, span

from explorer.figures import charts, palette
from explorer.figures.charts import PENS, Figure, translucent
from explorer.figures.numbers import subscripted
from explorer.lesson.boundaries import BoundarySettings
from explorer.models.classifiers.family import FAMILY
from explorer.models.core.notation import equals
from explorer.models.plane.classifiers import FittedModel, PlaneClassifier
from explorer.models.plane.outcomes import Actions
from explorer.models.plane.plane import Plane
from explorer.models.plane.regions import Grid
from explorer.models.plane.scene import Point
from explorer.models.plane.windows import ASPECT, Window
from explorer.tables.cells import Floats

Shape = dict[str, object]
Lines = Iterable[Floats] | Floats  # an array holds lines of one length

POSTERIOR_LEVELS = (0.75, 0.9, 0.99)
BELL_HEIGHT = 0.16  # of the window
LEGEND_CLASSES = 8


def axis_names(plane: Plane) -> tuple[str, ...]:
    return tuple(subscripted(plane.axes).values())


def legend(actions: Actions, below: bool = False) -> Element:
    """Name the classes, in the picture's corner or, where that would hide points, below it."""
    labels = actions.labels[:LEGEND_CLASSES]
    chips = [palette.chip(k, equals("y", label)) for k, label in enumerate(labels)]
    areas = [
        span(".chip.area", style=palette.tint(actions.hues[a]))[span, actions.names[a]]
        for a in actions.others[:LEGEND_CLASSES]
    ]
    more = len(labels) < len(actions.labels) and "…"
    return div(".legend.below" if below else ".legend")[chips, more, areas]


@dataclass(frozen=True)
class Canvas:
    """Makes Plotly shapes for one window of the plane."""

    window: Window

    @cached_property
    def size(self) -> Floats:
        return np.diff(self.window)[::2]

    @cached_property
    def point_format(self) -> str:
        """The format of a point, with no more digits than the window can show."""
        across, up = (max(0, 4 - math.floor(math.log10(size) + 0.01)) for size in self.size)
        return f"%.{across}f,%.{up}f"

    def shape(self, name: str, lines: Lines, end: str = "", **style: object) -> Shape:
        def template(corners: int) -> str:
            return f"M{'L'.join([self.point_format] * corners)}{end}"

        if isinstance(lines, np.ndarray):
            path = template(lines.shape[1]) * len(lines) % tuple(lines.ravel().tolist())
        else:
            path = "".join(template(len(line)) % tuple(line.ravel().tolist()) for line in lines)
        return {"type": "path", "name": name, "path": path, "line": {"width": 0}, **style}

    def areas(self, name: str, rings: Lines, colour: str, **style: object) -> Shape:
        return self.shape(name, rings, "Z", fillcolor=colour, **style)

    def near(self, points: Floats) -> Floats:
        """Leave out the points that are far from the view."""
        low, high = np.reshape(self.window, (2, 2)).T + np.outer([-1, 1], self.size)
        return np.asarray(points[((points >= low) & (points <= high)).all(axis=1)])

    def scaled(self, outline: Floats, radius: float) -> Floats:
        """Give an outline a radius, in thousandths of the width."""
        return np.asarray(outline * self.size * [1, ASPECT] * radius / 1000)

    def stamps(self, name: str, points: Floats, outline: Floats, **style: object) -> Shape:
        """Repeat an outline at each point. The path holds only the points, which is far shorter.

        figure.js and printed_plane.py put the outline around each.
        """
        return self.shape(name, self.near(points)[:, None], "Z", outline=outline.tolist(), **style)

    def markers(self, name: str, points: Floats, k: int, radius: float, opacity: float) -> Shape:
        outline = self.scaled(palette.outline(k, fine=radius > 7), radius)
        colour = translucent(palette.colour(k), opacity)
        return self.stamps(name, points, outline, fillcolor=colour, fillrule="nonzero")


def plane_figure(
    plane: Plane,
    shown: Sequence[PlaneClassifier],
    compared: Sequence[FittedModel],
    settings: BoundarySettings,
    grid: Grid,
    lines: bool = True,
) -> Figure:
    """Draw the models in `shown`. `compared` are all the chosen ones, in other panels too."""
    canvas = Canvas(settings.window or plane.window)
    fitted = [classifier for classifier in shown if isinstance(classifier, FittedModel)]
    shapes = _shading(canvas, settings.shading, fitted, compared, grid)
    for model in fitted if lines else ():
        shapes += _regions(canvas, model, settings.shading, grid)
    shapes += _means(canvas, fitted) if plane.typed else _points(canvas, plane)
    for i, model in enumerate(fitted):
        pen = PENS[model.key]
        if settings.mistakes:
            wrong = plane.x[plane.drawn[model.wrong[plane.drawn]]]
            ring = canvas.scaled(palette.outline(0, fine=True), 11 + 4 * i)
            line = {"color": pen.colour, "width": 1}
            shapes.append(canvas.stamps(f"{model.key} mistakes", wrong, ring, line=line))
        if settings.ellipses:
            line = {**pen.line, "width": 1.2}
            shapes.append(canvas.shape(f"{model.key} ellipses", model.ellipses(), line=line))
    if lines:
        truth_first = sorted(shown, key=lambda classifier: classifier.key != "truth")
        for classifier in truth_first:
            line = PENS[classifier.key].line
            shapes.append(canvas.shape(classifier.key, grid.boundary(classifier), line=line))
    if settings.probe:
        shapes += _probe(canvas, settings.probe)
        diagonal = [model for model in fitted if FAMILY[model.key].diagonal]
        if diagonal:
            shapes += _bells(canvas, settings.probe, diagonal[0], axis=0)
            shapes += _bells(canvas, settings.probe, diagonal[0], axis=1)

    return framed(canvas, shapes, axis_names(plane), wide=not plane.scene)


def framed(canvas: Canvas, shapes: list[Shape], names: Sequence[str], wide: bool) -> Figure:
    """Put axes around some shapes. A wide margin has room for long numbers."""
    across, up = map(charts.text, names)
    frame = {
        "type": "linear",
        "constrain": "domain",
        "showline": True,
        "mirror": True,
        "linecolor": charts.GRID_COLOUR,
    }
    # A scene's window is 4:3 itself, so its axes are equal.
    locked = {"scaleanchor": "x", "scaleratio": canvas.size[0] / canvas.size[1] / ASPECT}
    layout = {
        "xaxis": charts.axis(across, range=canvas.window[:2], **frame),
        "yaxis": charts.axis(up, range=canvas.window[2:], **frame, **locked),
        "margin": {"l": 76 if wide else 42, "r": 4, "t": 4, "b": 38, "autoexpand": False},
        "shapes": [shape for shape in shapes if shape["path"]],
    }
    return {"data": [], "layout": layout}


def shows_disagreement(figure: Figure) -> bool:
    return any(shape["name"] == "disagreement" for shape in figure["layout"]["shapes"])


def _points(canvas: Canvas, plane: Plane) -> list[Shape]:
    x, y = plane.x[plane.drawn], plane.y[plane.drawn]
    radius, opacity = (9.5, 0.9) if len(y) < 60 else (6, 0.7)
    return [
        canvas.markers(f"class {k}", x[y == k], k, radius, opacity) for k in np.unique(y).tolist()
    ]


def _means(canvas: Canvas, models: Sequence[FittedModel]) -> list[Shape]:
    means = [mean for model in models for mean in model.gaussian.means]
    return [canvas.markers(f"mean {k}", mean[None], k, 12, 1) for k, mean in enumerate(means)]


def _regions(canvas: Canvas, model: FittedModel, shading: str, grid: Grid) -> list[Shape]:
    """Fill the regions of actions that name no class or, for a given model, every region."""
    actions = model.actions
    fills_all = model.plane.typed and shading == "disagreement"
    shapes = []
    for a in range(len(actions.names)) if fills_all else actions.others:
        rings = (_corners(ring, canvas) for ring in grid.region(model, a))
        opacity = 0.22 if a in actions.others else 0.12
        colour = translucent(palette.colour(actions.hues[a]), opacity)
        shapes.append(canvas.areas(f"{model.key} region {a}", rings, colour, layer="below"))
    return shapes


def _shading(
    canvas: Canvas,
    shading: str,
    shown: Sequence[FittedModel],
    compared: Sequence[FittedModel],
    grid: Grid,
) -> list[Shape]:
    regions = []
    if shading == "disagreement" and len(compared) > 1:
        regions = [(grid.disagreement(compared), "rgba(128,128,128,0.16)")]
    if shading == "posterior" and shown:
        bands = grid.confidence(shown[0], POSTERIOR_LEVELS)
        regions = [(rings, translucent(palette.colour(k), 0.07)) for k, rings in bands]
    return [
        canvas.areas(shading, (_corners(ring, canvas) for ring in rings), colour, layer="below")
        for rings, colour in regions
    ]


def _corners(ring: Floats, canvas: Canvas) -> Floats:
    """Drop the points along a straight stretch, such as the window's edge."""
    steps = np.diff(ring / canvas.size, axis=0)
    lengths = np.hypot(*steps.T)
    crossed = abs(steps[:-1, 0] * steps[1:, 1] - steps[:-1, 1] * steps[1:, 0])
    # By angle, since a boundary through the mesh's nodes has corners with very short sides.
    turns = crossed >= 1e-8 * lengths[:-1] * lengths[1:]
    return np.vstack([ring[:1], ring[1:-1][turns], ring[-1:]])


def _probe(canvas: Canvas, at: Point) -> list[Shape]:
    cross = canvas.scaled(np.array([[-1, -1], [1, 1], [-1, 1], [1, -1]]), 10)
    strokes = canvas.near(np.array([at]))[:, None] + cross
    pen = {"color": "currentColor", "width": 3}
    return [canvas.shape("probe", strokes.reshape(-1, 2, 2), line=pen)]


def _bells(canvas: Canvas, at: Point, model: FittedModel, axis: int) -> list[Shape]:
    """Draw each class's density p(xʲ|y) along one axis, and mark its height at the probe."""
    ranges = np.reshape(canvas.window, (2, 2))
    order = [axis, 1 - axis]
    (first, last), (base, far) = ranges[order]
    steps = np.append(np.linspace(first, last, 90), at[axis])
    heights = model.marginal_densities(axis, steps)
    heights = base + heights / max(heights.max(), 1e-300) * (far - base) * BELL_HEIGHT
    guide = np.array([[at[axis], base], [at[axis], at[1 - axis]]])[:, order]
    shapes = [
        canvas.shape("guide", [guide], line={"color": "currentColor", "width": 1, "dash": "dot"})
    ]
    for k, bell in list(zip(model.classes, heights, strict=True))[:LEGEND_CLASSES]:
        points = np.column_stack([steps, bell])
        colour = palette.colour(k)
        outline = np.vstack([[first, base], points[:-1], [last, base]])[:, order]
        line = {"color": colour, "width": 1.5}
        shapes.append(canvas.areas("bell", [outline], translucent(colour, 0.2), line=line))
        shapes.append(canvas.markers("height", points[-1:, order], k, 9.5, 1))
    return shapes
