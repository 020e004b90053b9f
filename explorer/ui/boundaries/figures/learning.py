"""Learning curves, with their spread and a sentence on who wins."""

from itertools import groupby

import numpy as np

from explorer.figures import charts
from explorer.figures.charts import PENS, Figure, Trace
from explorer.locales import _
from explorer.models.plane.learning import Curves


def learning_figure(curves: Curves, own_data: bool) -> Figure:
    sizes = curves.sizes
    traces: list[Trace] = []
    for key in curves.errors:
        pen = PENS[key]
        low, high = curves.band(key)
        # The band's outline runs out along its bottom, and back along its top.
        outline = np.column_stack([[*sizes, *sizes[::-1]], [*low, *high[::-1]]])
        fill = charts.translucent(pen.colour, 0.12)
        traces.append(charts.xy(outline, mode="none", fill="toself", fillcolor=fill))
        mean = np.column_stack([sizes, curves.mean(key)])
        traces.append(
            charts.xy(mean, mode="lines", line=pen.line, name=_(pen.name), showlegend=True)
        )
    error = _("Error on held-out rows") if own_data else _("Error on fresh points")
    return charts.chart(
        traces,
        charts.axis(_("Training points"), type="log", tickvals=sizes),
        charts.axis(error, tickformat=".0%", rangemode="tozero"),
    )


def who_wins(curves: Curves) -> str:
    """Say who leads over each run of sizes, and where nobody clearly does."""
    if len(curves.rivals) < 2:
        return _("Only one model is chosen. Add another under Models to see which wins.")
    clauses = []
    for leaders, rows in groupby(range(len(curves.sizes)), curves.leaders):
        sizes = [curves.sizes[row] for row in rows]
        span = f"{sizes[0]}–{sizes[-1]}" if len(sizes) > 1 else str(sizes[0])
        clauses.append(_lead(leaders, span))
    return _("Of the chosen models, {clauses}.", clauses=_("; ").join(clauses))


def _lead(leaders: tuple[str, ...], sizes: str) -> str:
    names = [_(PENS[key].name) for key in leaders]
    if len(names) == 1:
        return _("{model} wins at {sizes} points", model=names[0], sizes=sizes)
    if len(names) > 1:
        models = _(" and ").join(names)
        return _("{models} share the lead at {sizes} points", models=models, sizes=sizes)
    return _("none clearly wins at {sizes} points", sizes=sizes)
