"""A class keeps one colour and one shape on every page."""

from htpy import Element, span

# Okabe and Ito's colour-blind-safe set, without the black and the yellow that a theme would hide.
COLOURS = ("#0a7fc2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c8c8c")
# Six shapes against seven colours, so that the pairs repeat only after 42 classes.
SHAPES = (
    ("●", "circle"),
    ("▲", "triangle-up"),
    ("■", "square"),
    ("◆", "diamond"),
    ("▼", "triangle-down"),
    ("★", "star"),
)


def colour(k: int) -> str:
    return COLOURS[k % len(COLOURS)]


def glyph(k: int) -> str:
    return SHAPES[k % len(SHAPES)][0]


def symbol(k: int) -> str:
    return SHAPES[k % len(SHAPES)][1]


def tint(k: int) -> str:
    """An inline style that gives an element its class's colour."""
    return f"--class:{colour(k)}"


def chip(k: int, text: str) -> Element:
    return span(".chip", style=tint(k), title=text)[span(aria_hidden="true")[glyph(k)], text]
