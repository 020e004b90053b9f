"""What our Plotly figures share. plot.js turns "currentColor" into the theme's text colour."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.locales import Message
from explorer.models.classifiers.choice import MODELS
from explorer.models.classifiers.family import FAMILY
from explorer.tables.cells import Floats

# Plotly's own schema. go.Figure would take longer to check a figure than we take to make it.
Figure = dict[str, Any]
Trace = dict[str, Any]

GRID_COLOUR = "rgba(128,128,128,0.18)"


@dataclass(frozen=True)
class Pen:
    """A model's name and line style. Dashes tell models apart, since colours mean classes."""

    name: Message
    colour: str
    dash: str
    width: float = 2.5

    @property
    def line(self) -> dict[str, object]:
        return {"color": self.colour, "dash": self.dash, "width": self.width}


PENS = {
    "nb": Pen(FAMILY["nb"].name, "#e0356b", "9px,5px"),
    "gda": Pen(FAMILY["gda"].name, "currentColor", "solid"),
    "qda": Pen(FAMILY["qda"].name, "#8a63e8", "12px,4px,3px,4px"),
    "diagonal": Pen(FAMILY["diagonal"].name, "#a0782c", "3px,4px"),
    "truth": Pen(Message("True boundary"), "rgba(128,128,128,0.5)", "solid", 7),
    "commonest": Pen(Message("Majority class"), "#8c8c8c", "1px,5px"),
    "cuts": Pen(MODELS["cuts"], "#e0356b", "3px,4px"),
    "tan": Pen(MODELS["tan"], "#1a9aa3", "16px,4px"),
    "aode": Pen(MODELS["aode"], "#a0782c", "solid"),
    "weighted": Pen(MODELS["weighted"], "#5b47c4", "solid"),
    "logistic": Pen(MODELS["logistic"], "#8c8c8c", "2px,3px"),
}


def text(raw: str) -> str:
    """Escape users' text for Plotly, which would read tags, %{templates} and $maths$."""
    return html.escape(raw, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def text_in_3d(raw: str) -> str:
    """Break up tags with a zero-width space. Plotly's 3-D axes read tags, but not entities."""
    return re.sub(r"<(?=[/a-zA-Z])", "<\u200b", raw)


def values(numbers: Floats, digits: int = 4) -> list[Any]:
    """Round numbers for JSON to so many digits of their range, with null for NaN and infinity."""
    is_finite = np.isfinite(numbers)
    scale = _scale(numbers[is_finite])
    if scale:
        whole_digits = int(np.ceil(np.log10(scale)))
        numbers = numbers.round(digits - whole_digits)
    with_nulls = np.where(is_finite, numbers.astype(object), np.array(None))
    return list(with_nulls.tolist())


def _scale(numbers: Floats) -> float:
    """Return the numbers' range or, if they are all the same, their size."""
    if not numbers.size:
        return 0
    return float(np.ptp(numbers) or abs(numbers).max())


def joined(lines: Iterable[Floats]) -> Floats:
    """Join several lines into one, with a gap after each."""
    gap = np.full((1, 2), np.nan)
    parts = []
    for line in lines:
        parts += [line, gap]
    return np.vstack(parts) if parts else np.empty((0, 2))


def xy(points: Floats, **style: object) -> Trace:
    return {"x": values(points[:, 0]), "y": values(points[:, 1]), "showlegend": False, **style}


def translucent(colour: str, opacity: float) -> str:
    if not colour.startswith("#"):
        return f"rgba(128,128,128,{opacity})"
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def axis(title: str, **more: object) -> dict[str, object]:
    heading = {"text": title, "standoff": 4}
    return {"title": heading, "gridcolor": GRID_COLOUR, "zeroline": False, **more}


def chart(
    traces: list[Trace], x: dict[str, object], y: dict[str, object], **more: object
) -> Figure:
    """Lay out an ordinary chart, with its legend on top."""
    layout = {
        "xaxis": {"automargin": True, **x},
        "yaxis": {"automargin": True, **y},
        "margin": {"l": 50, "r": 12, "t": 10, "b": 42},
        "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
    }
    return {"data": traces, "layout": layout | more}
