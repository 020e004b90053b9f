"""The plane and the models that a lesson shows, on Boundaries and in an export."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.remembering import Remember
from explorer.models.core.arithmetic import evaluate
from explorer.models.core.classifier import Classifier
from explorer.models.given.losses import TypedLosses
from explorer.models.plane.classifiers import FittedModel
from explorer.models.plane.plane import Plane
from explorer.tables.cells import spell


def plane_of(lesson: Lesson, model: Callable[[], Classifier]) -> Plane:
    """Make the plane. A table with no number column leaves the scene."""
    settings = lesson.boundaries
    if settings.given:
        return Plane.given(settings.typed)
    axes = settings.own_data and settings.axes_in(lesson.data, model)
    return Plane.of(lesson.data, axes) if axes else Plane.generated(settings.scene)


def probe_query(settings: BoundarySettings, plane: Plane) -> dict[str, str] | None:
    """Return the probe as a query, with a value for each axis."""
    if not settings.probe:
        return None
    return dict(zip(plane.axes, map(spell, settings.probe), strict=False))


def exact_probe(settings: BoundarySettings, axes: Sequence[str]) -> dict[str, Fraction]:
    """Return the probe's coordinates, with a typed one such as 1/3 as it was typed."""
    typed = [*map(evaluate, settings.typed_probe), None, None]
    point = {}
    for name, placed, exact in zip(axes, settings.probe or (), typed, strict=False):
        is_typed = exact is not None and abs(exact) < 1e300 and float(exact) == placed
        point[name] = exact if exact and is_typed else Fraction(repr(float(placed)))
    return point


def losses_for(lesson: Lesson, plane: Plane) -> TypedLosses | None:
    """Each source has classes of its own, and so its own losses."""
    if plane.data:
        return lesson.losses
    return lesson.boundaries.scene_losses if plane.scene else lesson.boundaries.given_losses


def with_losses(lesson: Lesson, plane: Plane, losses: TypedLosses | None) -> Lesson:
    if plane.data:
        return replace(lesson, losses=losses)
    if plane.scene:
        return replace(lesson, boundaries=replace(lesson.boundaries, scene_losses=losses))
    return replace(lesson, boundaries=replace(lesson.boundaries, given_losses=losses))


def model_on(lesson: Lesson, plane: Plane, key: str, remember: Remember) -> FittedModel:
    """Fit one member of the family or, where the model is given, return that."""
    typed = losses_for(lesson, plane)
    losses = typed.read(plane.labels) if typed else None
    if plane.typed:
        return remember(Plane.as_given, plane, losses)
    model = remember(Plane.fit, plane, key, lesson.options.variance, losses)
    if plane.scene or lesson.options.prior == "counted":
        return model
    return remember(FittedModel.with_prior, model, lesson.options)


def models_on(lesson: Lesson, plane: Plane, remember: Remember) -> list[FittedModel]:
    settings = lesson.boundaries
    keys = (settings.line_shown,) if plane.typed or plane.is_line else settings.models
    return [model_on(lesson, plane, key, remember) for key in keys]
