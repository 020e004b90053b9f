"""A classifier's boundary and regions as outlines, which are far lighter to send than a grid."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import contourpy
import numpy as np

from explorer.models.core.answer import normalise
from explorer.models.core.decision import ROUNDING
from explorer.models.plane.classifiers import PlaneClassifier
from explorer.models.plane.windows import Window
from explorer.tables.cells import Floats

FAR = 1e12  # stands for an infinite margin, which cannot be interpolated


class Grid:
    """A mesh over a window, which caches each classifier's scores and traces their contours."""

    def __init__(self, window: Window, columns: int = 81, rows: int = 61) -> None:
        left, right, bottom, top = window
        self.x1 = np.linspace(left, right, columns)
        self.x2 = np.linspace(bottom, top, rows)
        self._mesh = np.array(np.meshgrid(self.x1, self.x2))
        self.points = self._mesh.reshape(2, -1).T
        self._log_joints: dict[PlaneClassifier, Floats] = {}
        self._scores: dict[PlaneClassifier, Floats] = {}
        self._margins: dict[PlaneClassifier, Floats] = {}
        self._generators: dict[tuple[PlaneClassifier, int], contourpy.ContourGenerator] = {}

    def log_joint(self, classifier: PlaneClassifier) -> Floats:
        """Return log p(x, y), indexed by class, row and column."""
        if classifier not in self._log_joints:
            log_joint = np.maximum(classifier.log_joint(self.points), -FAR)
            self._log_joints[classifier] = log_joint.reshape(-1, len(self.x2), len(self.x1))
        return self._log_joints[classifier]

    def joint(self, classifier: PlaneClassifier) -> Floats:
        return np.exp(self.log_joint(classifier))

    def scores(self, classifier: PlaneClassifier) -> Floats:
        """Score each class or, under losses, each action. The highest is chosen."""
        if classifier.losses is None:
            return self.log_joint(classifier)
        if classifier not in self._scores:
            scores = classifier.actions.scores(self.log_joint(classifier))
            self._scores[classifier] = np.minimum(scores, 2 * FAR)
        return self._scores[classifier]

    def margins(self, classifier: PlaneClassifier) -> Floats:
        """Measure how far each choice leads the best of the others; negative where it loses."""
        if classifier not in self._margins:
            self._margins[classifier] = _margins(self.scores(classifier))
        return self._margins[classifier]

    def boundary(self, classifier: PlaneClassifier) -> list[Floats]:
        """Trace each class's edge, but for the stretches that it shares with an earlier class."""
        scores = self.scores(classifier)
        if len(scores) == 2:
            return self._edges(classifier, 0)
        lines = []
        for k in range(len(scores) - 1):
            for edge in self._edges(classifier, k):
                lines += self._beside_later_classes(edge, k, scores)
        return lines

    def disagreement(self, classifiers: Sequence[PlaneClassifier]) -> list[Floats]:
        """Return the closed outlines of the region in which the classifiers disagree."""
        if len(classifiers) == 2 and len(classifiers[0].actions.names) == 2:
            # Filled by the even-odd rule, two regions give their difference, however thin it is.
            first, second = classifiers
            return self.region(first, 0) + self.region(second, 0)
        margins = [self.margins(classifier) for classifier in classifiers]
        least_margins = np.min(margins, axis=0)  # positive where all choose that class
        agreement = least_margins.max(axis=0)
        return _above(self._contours(-agreement), 0)

    def confidence(
        self, classifier: PlaneClassifier, levels: Sequence[float]
    ) -> list[tuple[int, list[Floats]]]:
        """Outline where each class wins, and where its posterior exceeds each level."""
        posteriors = normalise(self.log_joint(classifier)).clip(1e-12, 1 - 1e-12)
        likeliest = replace(classifier, losses=None) if classifier.losses else classifier
        bands = []
        for k, posterior in enumerate(posteriors):
            bands.append((k, self.region(likeliest, k)))
            log_odds = self._contours(np.log(posterior / (1 - posterior)))
            for level in levels:
                bands.append((k, _above(log_odds, np.log(level / (1 - level)))))
        return [(k, rings) for k, rings in bands if rings]

    def _beside_later_classes(self, edge: Floats, k: int, scores: Floats) -> list[Floats]:
        """Cut from class k's edge the stretches that have a later class on their other side."""
        columns = np.searchsorted(self.x1, edge[:, 0]).clip(max=len(self.x1) - 1)
        rows = np.searchsorted(self.x2, edge[:, 1]).clip(max=len(self.x2) - 1)
        other_classes = np.delete(scores[:, rows, columns], k, axis=0)
        is_later = other_classes.argmax(axis=0) >= k  # with k deleted, later classes start at k
        # One more point at each end lets the stretches meet.
        kept = np.flatnonzero(np.convolve(is_later, [1, 1, 1])[1:-1])
        breaks = np.flatnonzero(np.diff(kept) > 1) + 1
        return [edge[stretch] for stretch in np.split(kept, breaks) if len(stretch) > 1]

    def _edges(self, classifier: PlaneClassifier, k: int) -> list[Floats]:
        return cast(list[Floats], self._margin_contours(classifier, k).lines(0))

    def region(self, classifier: PlaneClassifier, k: int) -> list[Floats]:
        """Return the closed outlines of the region in which a class or an action is chosen."""
        return _above(self._margin_contours(classifier, k), 0)

    def _margin_contours(self, classifier: PlaneClassifier, k: int) -> contourpy.ContourGenerator:
        if (classifier, k) not in self._generators:
            self._generators[classifier, k] = self._contours(self.margins(classifier)[k])
        return self._generators[classifier, k]

    def _contours(self, heights: Floats) -> contourpy.ContourGenerator:
        return contourpy.contour_generator(self._mesh[0], self._mesh[1], heights)


def _margins(scores: Floats) -> Floats:
    if len(scores) == 1:
        return np.ones_like(scores)
    best = np.maximum(scores[0], scores[1])
    runner_up = np.minimum(scores[0], scores[1])
    for score in scores[2:]:
        runner_up = np.maximum(runner_up, np.minimum(best, score))
        best = np.maximum(best, score)
    best_of_others = np.where(scores == best, runner_up, best)
    margins = scores - best_of_others
    return np.asarray(margins - ROUNDING, float)  # so that a tie is no class's region


def _above(contours: contourpy.ContourGenerator, level: float) -> list[Floats]:
    """Return the closed outlines of where the heights exceed a level, holes included."""
    polygons, offsets = cast(tuple[list[Floats], list[list[int]]], contours.filled(level, np.inf))
    rings = []
    for points, starts in zip(polygons, offsets, strict=True):
        rings += np.split(points, starts[1:-1])
    return rings


def ridge(classifier: PlaneClassifier, line: Floats) -> Floats:
    """Return the height p(x, y) at which the surfaces cross, along a boundary."""
    return np.asarray(np.exp(classifier.log_joint(line).max(axis=0)), float)
