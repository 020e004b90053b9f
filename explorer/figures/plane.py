"""The plane: points, boundaries, ellipses, shading, and the probe with its bells."""

from collections.abc import Sequence

import numpy as np

from explorer.figures import charts, palette
from explorer.figures.charts import PENS, Figure, Trace, joined, xy
from explorer.figures.working import equals
from explorer.lab import Lab
from explorer.models.family import FAMILY
from explorer.models.plane import Fitted, Judge, Plane, Window
from explorer.models.regions import Grid
from explorer.models.scene import Point
from explorer.tables.cells import Floats

POSTERIOR_LEVELS = (0.75, 0.9, 0.99)
BELL_HEIGHT = 0.16  # of the window
LEGEND_CLASSES = 8


def axis_names(plane: Plane) -> tuple[str, ...]:
    return ("x¹", "x²") if plane.scene else plane.axes


def plane_figure(
    plane: Plane, shown: Sequence[Judge], compared: Sequence[Fitted], lab: Lab, grid: Grid
) -> Figure:
    """`shown` are drawn here; `compared` are all the chosen models, in other panels too."""
    window = lab.window or plane.window
    fitted = [judge for judge in shown if isinstance(judge, Fitted)]
    traces = _points(plane)
    if lab.mistakes:
        traces += [_mistakes(model, 11 + 5 * i) for i, model in enumerate(fitted)]
    if lab.ellipses:
        traces += _ellipses(fitted)
    for judge in sorted(shown, key=lambda judge: judge.key != "truth"):
        line = PENS[judge.key].line
        traces.append(xy(joined(grid.boundary(judge)), mode="lines", line=line, meta=judge.key))
    if lab.probe:
        naive = [model for model in fitted if FAMILY[model.key].diagonal]
        traces += _probe(lab.probe, naive[0] if naive else None, window)

    across, up = (charts.text(name) for name in axis_names(plane))
    frame = {"showline": True, "mirror": True, "linecolor": charts.GRID_COLOUR}
    equal = {"scaleanchor": "x"} if plane.scene else {}
    layout = {
        "xaxis": charts.axis(across, range=window[:2], constrain="domain", **frame),
        "yaxis": charts.axis(up, range=window[2:], constrain="domain", **frame, **equal),
        "margin": {"l": 42 if plane.scene else 62, "r": 4, "t": 4, "b": 38, "autoexpand": False},
        "legend": {"x": 0.01, "y": 0.99, "bgcolor": "rgba(128,128,128,0.1)"},
        "showlegend": len(fitted) == len(compared),  # side by side, it would hide the points
        "shapes": _shading(lab.shading, fitted, compared, grid),
    }
    return {"data": traces, "layout": layout}


def _points(plane: Plane) -> list[Trace]:
    x, y = plane.x[plane.drawn], plane.y[plane.drawn]
    size, opacity = (10, 0.9) if len(y) < 60 else (6, 0.6)
    return [
        xy(
            x[y == k],
            mode="markers",
            name=charts.text(equals("y", plane.labels[k][:24])),
            showlegend=len(plane.labels) <= LEGEND_CLASSES,
            marker={
                "color": charts.translucent(palette.colour(k), opacity),
                "symbol": palette.symbol(k),
                "size": size + (k > 0),  # a circle looks larger than the other shapes
            },
        )
        for k in np.unique(y).tolist()
    ]


def _mistakes(model: Fitted, size: int) -> Trace:
    drawn = model.plane.drawn
    ring = {"symbol": "circle-open", "size": size, "color": PENS[model.key].colour}
    wrong = model.plane.x[drawn[model.wrong[drawn]]]
    return xy(wrong, mode="markers", marker=ring, meta=f"{model.key} mistakes")


def _ellipses(models: Sequence[Fitted]) -> list[Trace]:
    return [
        xy(
            joined(model.ellipses()),
            mode="lines",
            line={**PENS[model.key].line, "width": 1.2},
            meta=f"{model.key} ellipses",
        )
        for model in models
    ]


def _shading(
    shading: str, shown: Sequence[Fitted], compared: Sequence[Fitted], grid: Grid
) -> list[dict[str, object]]:
    if shading == "disagreement" and len(compared) > 1:
        return [_region(grid.disagreement(compared), "rgba(128,128,128,0.16)", grid)]
    if shading == "posterior" and shown:
        bands = grid.confidence(shown[0], POSTERIOR_LEVELS)
        return [
            _region(rings, charts.translucent(palette.colour(k), 0.08), grid) for k, rings in bands
        ]
    return []


def _region(rings: list[Floats], colour: str, grid: Grid) -> dict[str, object]:
    """In shares of the axes, so that four digits are enough whatever the unit."""
    corner, size = grid.points[0], grid.points[-1] - grid.points[0]
    path = "".join(
        "M" + "L".join(f"{x:.4f},{y:.4f}" for x, y in _corners((ring - corner) / size)) + "Z"
        for ring in rings
    )
    place = {"type": "path", "path": path, "xref": "x domain", "yref": "y domain", "layer": "below"}
    return {**place, "fillcolor": colour, "fillrule": "evenodd", "line": {"width": 0}}


def _corners(ring: Floats) -> list[list[float]]:
    """Without the points along a straight stretch, such as the window's edge."""
    before, after = ring - np.roll(ring, 1, axis=0), np.roll(ring, -1, axis=0) - ring
    turns = abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]) > 1e-12
    turns[[0, -1]] = True
    return list(ring[turns].tolist())


def _probe(at: Point, naive: Fitted | None, window: Window) -> list[Trace]:
    cross = {"symbol": "x-thin", "size": 13, "line": {"width": 3, "color": "currentColor"}}
    traces = [xy(np.array([at]), mode="markers", marker=cross, meta="probe")]
    if naive is None:
        return traces
    guides = np.array([[at[0], window[2]], at, [window[0], at[1]]])
    traces.append(
        xy(guides, mode="lines", line={"color": "currentColor", "width": 1, "dash": "dot"})
    )
    for axis, (along, (base, far)) in enumerate(
        [(window[:2], window[2:]), (window[2:], window[:2])]
    ):
        steps = np.append(np.linspace(*along, 90), at[axis])
        heights = naive.bells(axis, steps)
        heights = base + heights / max(heights.max(), 1e-300) * (far - base) * BELL_HEIGHT
        for k, bell in list(zip(naive.classes, heights, strict=True))[:LEGEND_CLASSES]:
            order, colour = [axis, 1 - axis], palette.colour(k)
            points = np.column_stack([steps, bell])
            outline = np.vstack([[along[0], base], points[:-1], [along[1], base]])[:, order]
            fill = {"fill": "toself", "fillcolor": charts.translucent(colour, 0.2)}
            traces.append(
                xy(outline, mode="lines", line={"color": colour, "width": 1.5}, meta="bell", **fill)
            )
            dot = {"color": colour, "size": 10, "symbol": palette.symbol(k)}
            traces.append(xy(points[-1:, order], mode="markers", marker=dot, cliponaxis=False))
    return traces
