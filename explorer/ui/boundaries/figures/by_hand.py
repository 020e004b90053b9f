"""The steps behind the probe's densities, and behind the fitted means and covariances."""

from collections.abc import Sequence

from htpy import Node, b, div

from explorer.figures.document import Group
from explorer.figures.gda_working import PRESENTED_CLASSES, density_steps, estimation_steps
from explorer.figures.models import model_name
from explorer.figures.working import FEW_CLASSES, leading_classes
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.plane import exact_probe
from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.classifiers import FittedModel


def by_hand(
    models: Sequence[FittedModel], settings: BoundarySettings, is_presented: bool = False
) -> Node:
    """Work the models that have a full covariance or, if none is drawn, those that are.

    A projector gets only the densities of the likeliest classes.
    """
    full = [model for model in models if not FAMILY[model.key].diagonal]
    return [_box(model, settings, is_presented) for model in full or models]


def _box(model: FittedModel, settings: BoundarySettings, is_presented: bool) -> Node:
    content: list[Node] = []
    if settings.probe:
        most = PRESENTED_CLASSES if is_presented else FEW_CLASSES
        shown = leading_classes(model.explain(settings.probe), most)
        point = exact_probe(settings, model.plane.axes)
        content.append(density_steps(model.model, point, shown, model.classes))
    if not is_presented and (model.gaussian.rows or (model.plane.data and settings.probe)):
        content.append(estimation_steps(model.model, model.classes))
    if not content:
        return None
    return Group(div(".working.by-hand"), [b[model_name(model.key)], content])
