"""Plotly figures that are redrawn in place. st.plotly_chart builds a new element each time."""

import json
from importlib.metadata import distribution

from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from explorer.figures.charts import Figure
from explorer.ui.components import component

_PLOTLY = distribution("plotly")
_ADDRESS = f"vendor/plotly-{_PLOTLY.version}.min.js"


def _serve_plotly(request: Request) -> FileResponse:
    path = str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js"))
    return FileResponse(path, headers={"Cache-Control": "public, max-age=31536000, immutable"})


PLOTLY_ROUTE = Route(f"/{_ADDRESS}", _serve_plotly)


def drawing(figure: Figure, alt: str) -> dict[str, object]:
    """What figure.js needs. As text, the figure is quick to compare with the last one."""
    text = json.dumps(figure, separators=(",", ":"), allow_nan=False)
    return {"figure": text, "alt": alt, "library": _ADDRESS}


def plot(key: str, figure: Figure, alt: str, interactive: bool = False) -> None:
    component("plot", "figure")(key=key, data={**drawing(figure, alt), "interactive": interactive})
