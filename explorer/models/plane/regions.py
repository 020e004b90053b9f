"""A classifier's boundary and regions as outlines, which are far lighter to send than a grid."""

from collections.abc import Sequence
from typing import cast

import contourpy
import numpy as np

from explorer.models.core.answer import normalise
from explorer.models.core.decision import ROUNDING
from explorer.models.plane.plane import PlaneClassifier, Window
from explorer.tables.cells import Floats

FAR = 1e12  # stands for an infinite margin, which cannot be interpolated


class Grid:
    def __init__(self, window: Window, columns: int = 81, rows: int = 61) -> None:
        self.x1, self.x2 = np.linspace(*window[:2], columns), np.linspace(*window[2:], rows)
        self._mesh = np.array(np.meshgrid(self.x1, self.x2))
        self.points = self._mesh.reshape(2, -1).T
        self._logs: dict[PlaneClassifier, Floats] = {}
        self._margins: dict[PlaneClassifier, Floats] = {}
        self._leads: dict[tuple[PlaneClassifier, int], contourpy.ContourGenerator] = {}

    def log_joint(self, classifier: PlaneClassifier) -> Floats:
        """By class, row and column."""
        if classifier not in self._logs:
            logs = np.maximum(classifier.log_joint(self.points), -FAR)
            self._logs[classifier] = logs.reshape(-1, len(self.x2), len(self.x1))
        return self._logs[classifier]

    def joint(self, classifier: PlaneClassifier) -> Floats:
        return np.exp(self.log_joint(classifier))

    def margins(self, classifier: PlaneClassifier) -> Floats:
        """How far each class leads its best rival; negative where it loses."""
        if classifier not in self._margins:
            self._margins[classifier] = _margins(self.log_joint(classifier))
        return self._margins[classifier]

    def boundary(self, classifier: PlaneClassifier) -> list[Floats]:
        """Each class's edge, but for the stretches that an earlier class has drawn."""
        logs, lines = self.log_joint(classifier), []
        if len(logs) == 2:
            return cast(list[Floats], self._lead(classifier, 0).lines(0))
        for k in range(len(logs) - 1):
            for line in cast(list[Floats], self._lead(classifier, k).lines(0)):
                column = np.searchsorted(self.x1, line[:, 0]).clip(max=len(self.x1) - 1)
                row = np.searchsorted(self.x2, line[:, 1]).clip(max=len(self.x2) - 1)
                rival = np.delete(logs[:, row, column], k, axis=0).argmax(axis=0)
                new = np.flatnonzero(np.convolve(rival >= k, [1, 1, 1])[1:-1])
                runs = np.split(new, np.flatnonzero(np.diff(new) > 1) + 1)
                lines += [line[run] for run in runs if len(run) > 1]
        return lines

    def disagreement(self, classifiers: Sequence[PlaneClassifier]) -> list[Floats]:
        """Rings around where no class is the choice of every judge."""
        if len(classifiers) == 2 and len(classifiers[0].plane.labels) == 2:
            # Filled by the even-odd rule, two regions give their difference, however thin it is.
            return [
                ring for classifier in classifiers for ring in _above(self._lead(classifier, 0), 0)
            ]
        agreed = np.min([self.margins(classifier) for classifier in classifiers], axis=0).max(
            axis=0
        )
        return _above(self._contours(-agreed), 0)

    def confidence(
        self, classifier: PlaneClassifier, levels: Sequence[float]
    ) -> list[tuple[int, list[Floats]]]:
        """For each class, rings around where it wins, and where its posterior passes each level."""
        posteriors = normalise(self.log_joint(classifier)).clip(1e-12, 1 - 1e-12)
        bands = []
        for k, posterior in enumerate(posteriors):
            log_odds = self._contours(np.log(posterior / (1 - posterior)))
            bands.append((k, _above(self._lead(classifier, k), 0)))
            bands += [(k, _above(log_odds, np.log(p / (1 - p)))) for p in levels]
        return [(k, rings) for k, rings in bands if rings]

    def _lead(self, classifier: PlaneClassifier, k: int) -> contourpy.ContourGenerator:
        """The contours of one class's margin."""
        if (classifier, k) not in self._leads:
            self._leads[classifier, k] = self._contours(self.margins(classifier)[k])
        return self._leads[classifier, k]

    def _contours(self, heights: Floats) -> contourpy.ContourGenerator:
        return contourpy.contour_generator(self._mesh[0], self._mesh[1], heights)


def _margins(logs: Floats) -> Floats:
    top, second = np.maximum(logs[0], logs[1]), np.minimum(logs[0], logs[1])
    for more in logs[2:]:
        top, second = np.maximum(top, more), np.maximum(second, np.minimum(top, more))
    margins = logs - np.where(logs == top, second, top)
    return np.asarray(margins - ROUNDING, float)  # so that a tie is no class's region


def _above(contours: contourpy.ContourGenerator, level: float) -> list[Floats]:
    polygons, offsets = cast(tuple[list[Floats], list[list[int]]], contours.filled(level, np.inf))
    pairs = zip(polygons, offsets, strict=True)
    return [ring for points, starts in pairs for ring in np.split(points, starts[1:-1])]


def ridge(classifier: PlaneClassifier, line: Floats) -> Floats:
    """The height p(x, y) at which the surfaces cross, along a boundary."""
    return np.asarray(np.exp(classifier.log_joint(line).max(axis=0)), float)
