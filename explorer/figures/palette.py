"""A class keeps one colour and one shape on every page."""

import numpy as np
from htpy import Element, span

from explorer.tables.cells import Floats

# Okabe and Ito's colour-blind-safe set, without the black and the yellow that a theme would hide.
COLOURS = ("#0a7fc2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c8c8c")
# Six shapes against seven colours, so that the pairs repeat only after 42 classes.
GLYPHS = "●▲■◆▼★"


def colour(k: int) -> str:
    return COLOURS[k % len(COLOURS)]


def glyph(k: int) -> str:
    return GLYPHS[k % len(GLYPHS)]


def outline(k: int, fine: bool) -> Floats:
    """Return the corners of a class's shape, about as large as a circle of radius 1."""
    # Each corner's radius, and the angle of the first.
    polygons: dict[str, tuple[list[float], int]] = {
        "●": ([1] * (14 if fine else 6), 0),
        "▲": ([1.35] * 3, 90),
        "■": ([1.15] * 4, 45),
        "◆": ([1.2] * 4, 0),
        "▼": ([1.35] * 3, 270),
        "★": ([1.5, 0.65] * 5, 90),
    }
    radii, start = polygons[glyph(k)]
    angles = np.radians(start + np.arange(len(radii)) * 360 / len(radii))
    return np.column_stack([np.cos(angles) * radii, np.sin(angles) * radii])


def tint(k: int) -> str:
    """Write the inline style that gives an element its class's colour."""
    return f"--class:{colour(k)}"


def chip(k: int, text: str, exported: str | None = None) -> Element:
    """Put a class's shape, in its colour, before some text. LaTeX and Markdown get `exported`."""
    shape = span(aria_hidden="true")[glyph(k)]
    return span(".chip", style=tint(k), title=text, data_text=exported)[shape, text]
