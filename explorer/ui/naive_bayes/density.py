"""GDA's working on the first page: the density at the query, and μ and Σ from the rows."""

from collections.abc import Mapping, Sequence

from htpy import Node

from explorer.figures.gda_working import PRESENTED_CLASSES, density_steps, estimation_steps
from explorer.figures.working import leading_classes
from explorer.models.classifiers.gda import GDA
from explorer.models.classifiers.gda_working import point_of
from explorer.models.core.classifier import Classifier
from explorer.ui.controls.query import answerable
from explorer.ui.runtime.components import html
from explorer.ui.session import Session


def is_offered(model: Classifier) -> bool:
    return isinstance(model, GDA) and bool(model.factors)


def section(session: Session) -> None:
    model = session.chosen_model()
    query = answerable(session, model)[0]
    classes: Sequence[int] = range(len(model.classes))
    if session.lesson.presenting:
        classes = leading_classes(model.explain(query), PRESENTED_CLASSES)
    elif not session.lesson.first_page.all_classes:
        classes = leading_classes(model.explain(query))
    html(session, "density", working(model, query, classes, not session.lesson.presenting))


def working(
    model: Classifier, query: Mapping[str, str], classes: Sequence[int], with_rows: bool = True
) -> Node:
    """Work some classes' densities, and the estimates. Other models than GDA have neither."""
    if not isinstance(model, GDA) or not model.factors:
        return None
    densities = density_steps(model, point_of(model, query), classes)
    return [densities, with_rows and estimation_steps(model)]
