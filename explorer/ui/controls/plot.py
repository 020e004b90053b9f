"""Plotly figures that are redrawn in place. st.plotly_chart builds a new element each time."""

import json

from explorer.figures.charts import Figure
from explorer.ui.runtime.components import component
from explorer.ui.runtime.server import PLOTLY_ADDRESS


def drawing(figure: Figure, alt: str, interactive: bool = False) -> dict[str, object]:
    """Return the data for figure.js. The figure is JSON text, which is quick to compare."""
    text = json.dumps(figure, separators=(",", ":"), allow_nan=False)
    return {"figure": text, "alt": alt, "library": PLOTLY_ADDRESS, "interactive": interactive}


def plot(key: str, figure: Figure, alt: str) -> None:
    component("plot")(key=key, data=drawing(figure, alt))
