"""The problems of the first page and of Boundaries: classify a query, and weigh any losses."""

from fractions import Fraction
from random import Random

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.plane import exact_probe, losses_for, models_on, plane_of
from explorer.lesson.problems import Problem
from explorer.lesson.remembering import afresh
from explorer.lesson.shown_given import shown_given
from explorer.locales import Message
from explorer.models.classifiers import choice
from explorer.models.classifiers.family import FAMILY
from explorer.models.classifiers.gda import GDA
from explorer.models.classifiers.gda_working import point_of
from explorer.models.classifiers.naive_bayes import fitted
from explorer.teaching.classifying import from_given, from_rows
from explorer.teaching.exercise import Exercise
from explorer.teaching.gda import Point, at_point
from explorer.teaching.risks import with_losses
from explorer.teaching.variants import most_like, shifted, variant_of_given, variant_of_rows

ANOTHER_POINT = Message("A variant asks about another point nearby.")


def _of_first_page(lesson: Lesson, seed: int | None) -> Exercise:
    losses = lesson.losses
    if lesson.given.on:
        typed, _note = shown_given(lesson)
        exercise = from_given(typed) if seed is None else variant_of_given(typed, seed)
        losses = typed.losses
    elif _is_gda(lesson):
        model = choice.chosen_model(lesson.data, lesson.options)
        assert isinstance(model, GDA)
        exercise = _near(model, point_of(model, lesson.query), lesson.options.model, seed)
    else:
        rows = lesson.data, lesson.options, lesson.query
        exercise = from_rows(*rows) if seed is None else variant_of_rows(*rows, seed)
    return exercise if lesson.practice.naive_bayes_only else with_losses(exercise, losses)


def _is_gda(lesson: Lesson) -> bool:
    return lesson.options.model in choice.GAUSSIAN and not lesson.practice.naive_bayes_only


def _first_page_variation(lesson: Lesson) -> Message:
    if lesson.given.on:
        return Message("A variant asks about other values, and its prior is moved a little.")
    if _is_gda(lesson):
        return ANOTHER_POINT
    return Message("A variant asks about other values. A short table also loses a row or two.")


def _of_plane(lesson: Lesson, seed: int | None) -> Exercise:
    settings = lesson.boundaries
    if not settings.probe:
        raise InputError(
            Message("No point is chosen. On GDA boundaries, click the point to ask about.")
        )
    plane = plane_of(lesson, lambda: fitted(lesson.data, lesson.options))
    model = settings.one_of(models_on(lesson, plane, afresh))
    exercise = _near(model.model, exact_probe(settings, plane.axes), model.key, seed)
    return with_losses(exercise, losses_for(lesson, plane))


def _near(model: GDA, point: Point, key: str, seed: int | None) -> Exercise:
    """Ask about a point or, with a seed, about one within a standard deviation of it."""
    original = at_point(model, point, FAMILY[key].name)
    if seed is None:
        return original
    [factor], random = model.factors, Random(seed)
    deviations = dict(zip(factor.columns, factor.covariances[0].diagonal() ** 0.5, strict=True))

    def draw() -> Exercise:
        moved = {n: Fraction(shifted(float(x), deviations[n], random)) for n, x in point.items()}
        return at_point(model, moved, FAMILY[key].name)

    return most_like(original, draw)


FIRST_PAGE = Problem(
    Message("The first page's question"),
    Message("To change the table or the query, go to the first page."),
    _of_first_page,
    _first_page_variation,
)
PLANE = Problem(
    Message("The point on GDA boundaries"),
    Message("To change the classes, the point or the losses, go to GDA boundaries."),
    _of_plane,
    lambda lesson: ANOTHER_POINT,
)
