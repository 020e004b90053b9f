"""One dimension: each class's curve p(y)·p(x|y), where the decision changes, and the errors."""

import math

import numpy as np
from htpy import Node, b, p

from explorer.figures import numbers, palette
from explorer.figures.charts import Figure, translucent
from explorer.figures.models import outcome_words
from explorer.figures.plane import Canvas, Shape, axis_names, framed
from explorer.lesson.boundaries import BoundarySettings
from explorer.locales import _
from explorer.models.plane.line import Line
from explorer.models.plane.plane import Plane
from explorer.tables.table import abbreviated_list

HEIGHT = "p(y)·p(x|y)"
BAND = 0.025  # of the window's height: the strip at the top that shows each stretch's decision
FEW_STRETCHES = 8


def line_figure(
    plane: Plane, line: Line | None, settings: BoundarySettings, decided: bool = True
) -> Figure:
    """Draw the curves and, if `decided`, the decision regions. Without a line, draw the points."""
    across = settings.window or plane.window
    canvas = Canvas(line.window(across) if line else across)
    shapes = _rug(canvas, plane)
    if line and decided:
        shapes += _decisions(canvas, line)
    if line:
        x = line.samples(*canvas.window[:2])
        for k, heights in enumerate(line.joint(x)):
            pen = {"color": palette.colour(k), "width": 2.5}
            shapes.append(canvas.shape(f"curve {k}", [np.column_stack([x, heights])], line=pen))
    if line and settings.probe:
        shapes += _probe(canvas, line, settings.probe[0])
    return framed(canvas, shapes, [*axis_names(plane), HEIGHT], wide=True)


def _rug(canvas: Canvas, plane: Plane) -> list[Shape]:
    """Draw a rug plot of the table's values along the bottom."""
    x, y = plane.x[plane.drawn, 0], plane.y[plane.drawn]
    points = np.column_stack([x, canvas.size[1] * 0.02 * (1 + y % 4)])
    return [canvas.markers(f"class {k}", points[y == k], k, 6, 0.7) for k in np.unique(y).tolist()]


def _decisions(canvas: Canvas, line: Line) -> list[Shape]:
    left, right, _bottom, top = canvas.window
    actions, shapes = line.model.actions, []
    for (start, end), shares in zip(line.stretches, line.taken.T, strict=True):
        low, high, a = max(start, left), min(end, right), int(shares.argmax())
        if low >= high:
            continue
        if shares[a] == 1:
            bottom, opacity = (0, 0.18) if a in actions.others else (top * (1 - BAND), 0.8)
            band = np.array([[low, bottom], [high, bottom], [high, top], [low, top]])
            colour = translucent(palette.colour(actions.hues[a]), opacity)
            shapes.append(canvas.areas(f"region {a}", [band], colour))
        x = line.samples(low, high)
        for k, heights in enumerate(line.joint(x)):
            if actions.errs[a, k]:
                area = np.vstack([[low, 0], np.column_stack([x, heights]), [high, 0]])
                shapes.append(canvas.areas("error", [area], translucent(palette.colour(k), 0.45)))
    edges = [np.array([[x, 0], [x, top]]) for x in line.crossings if left < x < right]
    return [*shapes, canvas.shape("crossings", edges, line={"color": "currentColor", "width": 2})]


def _probe(canvas: Canvas, line: Line, x: float) -> list[Shape]:
    left, right, _bottom, top = canvas.window
    if not left <= x <= right:
        return []
    pen = {"color": "currentColor", "width": 1, "dash": "dot"}
    heights = line.joint(np.array([x]))[:, 0]
    marks = [canvas.markers("height", np.array([[x, h]]), k, 9.5, 1) for k, h in enumerate(heights)]
    return [canvas.shape("probe", [np.array([[x, 0], [x, top]])], line=pen), *marks]


def line_words(line: Line) -> Node:
    """Say what is decided where, and how often that is wrong."""
    errs = line.model.actions.errs[line.taken.argmax(axis=0)]
    overlaps = bool((errs.sum(axis=1) > 1).any())
    layers = overlaps and p(".aside")[_("Where shadings overlap, each of them counts.")]
    return [p[_crossings(line)], _stretches(line), _area(line), layers]


def _place(line: Line, x: float) -> str:
    return numbers.mean_text(x, float(line.deviations.min()) / 100)


def _crossings(line: Line) -> str:
    if not line.crossings:
        return _("The decision is the same at every x.")
    places = abbreviated_list((f"x = {_place(line, x)}" for x in line.crossings), FEW_STRETCHES)
    if line.model.losses:
        return _("Under these losses the decision changes at {places}.", places=places)
    return _("The highest curves cross at {places}.", places=places)


def _stretches(line: Line) -> Node:
    names, rules = line.model.actions.names, []
    for (low, high), shares in zip(line.stretches, line.taken.T, strict=True):
        chosen = abbreviated_list(name for name, share in zip(names, shares, strict=True) if share)
        verdict = chosen if shares.max() == 1 else _("a tie of {names}", names=chosen)
        rules.append(p(".aside")[_between(line, low, high), " → ", b[verdict]])
    return [rules[:FEW_STRETCHES], len(rules) > FEW_STRETCHES and p(".aside")["…"]]


def _between(line: Line, low: float, high: float) -> str:
    if math.isinf(high):
        return _("every x") if math.isinf(low) else f"x > {_place(line, low)}"
    upper = f"x < {_place(line, high)}"
    return upper if math.isinf(low) else f"{_place(line, low)} < {upper}"


def _area(line: Line) -> Node:
    outcomes = line.outcomes
    if line.model.losses:
        loss = _("The expected loss is {loss}.", loss=numbers.decimal(outcomes.loss))
        shaded = bool(outcomes.error) and _("The area shaded under the curves is the error.")
        return [p(".why")[loss], p(".aside")[outcome_words(outcomes)], p(".aside")[shaded]]
    error = outcomes.error or 0
    value = f"{numbers.decimal(error)} ({numbers.percent(error)})"
    if line.model.plane.typed:
        sentence = _("The shaded area is the Bayes error: {error}.", error=value)
    else:
        sentence = _(
            "The shaded area is the Bayes error, if the fitted curves are true: {error}.",
            error=value,
        )
    return p(".why")[sentence]
