"""Learning curves, with their spread and a sentence on who wins."""

import numpy as np

from explorer.figures import charts
from explorer.figures.charts import PENS, Figure, Trace
from explorer.locales import _
from explorer.models.plane.learning import SIZES, Curves


def learning_figure(curves: Curves) -> Figure:
    traces: list[Trace] = []
    for key in curves.errors:
        pen = PENS[key]
        low, high = curves.band(key)
        # The band's outline runs out along its bottom, and back along its top.
        outline = np.column_stack([[*SIZES, *SIZES[::-1]], [*low, *high[::-1]]])
        fill = charts.translucent(pen.colour, 0.12)
        traces.append(charts.xy(outline, mode="none", fill="toself", fillcolor=fill))
        mean = np.column_stack([SIZES, curves.mean(key)])
        traces.append(
            charts.xy(mean, mode="lines", line=pen.line, name=_(pen.name), showlegend=True)
        )
    return charts.chart(
        traces,
        charts.axis(_("Training points"), type="log", tickvals=SIZES),
        charts.axis(_("Error on fresh points"), tickformat=".0%", rangemode="tozero"),
    )


def who_wins(curves: Curves) -> str:
    leaders = curves.leaders()
    last = _(PENS[leaders[-1]].name)
    led_by_another = [i for i, key in enumerate(leaders) if key != leaders[-1]]
    if not led_by_another:
        return _("Of the chosen models, {model} wins at every size here.", model=last)
    before_crossing = led_by_another[-1]
    return _(
        "Of the chosen models, {first} wins at {few} points, and {last} wins from {many} on.",
        first=_(PENS[leaders[before_crossing]].name),
        few=SIZES[before_crossing],
        last=last,
        many=SIZES[before_crossing + 1],
    )
