"""The document of Boundaries: the picture, the errors, the probe's working and the equation."""

from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.document import Document, Heading, Subheading
from explorer.figures.equation import equation
from explorer.figures.models import model_name
from explorer.figures.printed_plane import plane_title, printed_plane
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.plane import models_on, plane_of, probe_query
from explorer.locales import Message, _
from explorer.models.plane.classifiers import FittedModel
from explorer.ui.boundaries import points
from explorer.ui.boundaries.figures import comparison
from explorer.ui.boundaries.figures.by_hand import by_hand
from explorer.ui.boundaries.parts import baselines, explanation
from explorer.ui.controls.equation import among
from explorer.ui.session import Session


def document(session: Session) -> Document:
    lesson, settings = session.lesson, session.lesson.boundaries
    plane = plane_of(lesson, session.model)
    if settings.source == "table" and plane.scene:
        raise InputError(
            Message("A boundary needs a number column, and this table has none. Choose another.")
        )
    models = models_on(lesson, plane, session.remember)
    beside = baselines(session, plane, models)
    notes = points.notes(plane, lesson.options)
    notes += [note for model in models for note in model.model.notes]
    content: list[Node] = [
        printed_plane(models, settings, beside.classifiers),
        not (plane.typed or plane.is_line) and p(".why")[explanation(session, plane, models)],
        remarks.notes(dict.fromkeys(notes)),
        _probe(models, settings),
        by_hand(models, settings),
        beside.words,
        _equation(settings.one_of(models), settings),
    ]
    return Document(plane_title(plane), "boundaries", content)


def _probe(models: list[FittedModel], settings: BoundarySettings) -> Node:
    if not settings.probe:
        return None
    return [
        Heading(comparison.probe_place(models[0], settings.probe, settings.typed_probe)),
        [comparison.probe_working(model, settings.probe, bells=False) for model in models],
    ]


def _equation(fitted: FittedModel, settings: BoundarySettings) -> Node:
    model, query = fitted.model, probe_query(settings, fitted.plane)
    if len(model.classes) < 2:
        return None
    caveat = _("g(x) = 0 is the boundary without the losses. The picture has them.")
    try:
        written = equation(model, *among(settings.pair, model.classes), query)
    except InputError as error:
        return [Heading(_("The equation")), remarks.notice(_(error.message))]
    name = not fitted.plane.typed and Subheading(model_name(fitted.key))
    return [Heading(_("The equation")), name, written, bool(fitted.losses) and p(".note")[caveat]]
