"""The cells in which to type the probe's exact coordinates."""

from functools import partial

from explorer.errors import InputError
from explorer.figures.actions import Action
from explorer.figures.plane import axis_names
from explorer.lesson.boundaries import BoundarySettings
from explorer.locales import Message
from explorer.models.core.probability import number
from explorer.models.plane.plane import Plane
from explorer.models.plane.scene import Point
from explorer.models.plane.windows import Window
from explorer.tables.cells import spell
from explorer.ui.boundaries.figures.cells import probe_cells
from explorer.ui.runtime.forms import form
from explorer.ui.session import Session

FARTHEST = 1e15
MARGIN = 0.08  # the share of a window that is added when it widens to show the probe
MOST_WIDENING = 10


def cells(session: Session, plane: Plane) -> None:
    texts = _texts(session.lesson.boundaries, plane)
    content = probe_cells(axis_names(plane), texts, _errors(texts))
    form(session, "probe-cells", content, partial(edit, session, plane))


def _texts(settings: BoundarySettings, plane: Plane) -> list[str]:
    """Return the text of each axis's cell: as typed, or else the clicked coordinate."""
    typed = settings.typed_probe or [spell(value) for value in settings.probe or ()]
    return [*typed, "", ""][: len(plane.axes)]


def _errors(texts: list[str]) -> dict[int, Message]:
    """Return a message for each invalid coordinate, by its axis."""
    errors = {}
    for j, text in enumerate(texts):
        try:
            if text and abs(number(text)) > FARTHEST:
                errors[j] = Message("This point is too far out. Keep it within ±10¹⁵.")
        except InputError as error:
            errors[j] = error.message
    return errors


def edit(session: Session, plane: Plane, action: Action) -> None:
    """Store a typed coordinate, and move the probe once all coordinates are valid."""
    settings = session.lesson.boundaries
    texts = _texts(settings, plane)
    match action:
        case ["probe", str(j), str(text)] if int(j) < len(texts):
            texts[int(j)] = text
    if not all(texts) or _errors(texts):
        session.change(BoundarySettings, typed_probe=tuple(texts), probe=None)
        return
    across, up = [*(float(number(text)) for text in texts), 0.0][:2]
    window = settings.window
    middle = sum((window or plane.window)[2:]) / 2  # a line's probe has no height to keep in view
    window = _window_showing((across, middle if plane.is_line else up), window, plane.window)
    session.change(BoundarySettings, typed_probe=tuple(texts), probe=(across, up), window=window)


def _window_showing(at: Point, window: Window | None, home: Window) -> Window | None:
    """Return a window that shows a point, or None for the default window, `home`.

    The default is also used if the point is so far out that the classes would be too small to see.
    """
    if _scale_for(at, window or home) <= 1:
        return window
    scale = _scale_for(at, home)
    if not 1 < scale <= MOST_WIDENING:
        return None
    left, right, bottom, top = home
    growth = (scale * (1 + MARGIN) - 1) / 2
    dx, dy = growth * (right - left), growth * (top - bottom)
    return left - dx, right + dx, bottom - dy, top + dy


def _scale_for(at: Point, window: Window) -> float:
    """Measure how many times larger a window must be, about its centre, to hold a point."""
    ranges = zip(at, window[::2], window[1::2], strict=True)
    return max(abs(2 * value - low - high) / (high - low) for value, low, high in ranges)
