"""The choice of the first page's model: Naive Bayes, unless Options or Evaluate chose another."""

from functools import partial

from htpy import Node, b, p

from explorer.figures.actions import act
from explorer.lesson import Lesson
from explorer.locales import Message, _
from explorer.models.classifiers.choice import MODELS, choosing
from explorer.models.classifiers.gda import GDA
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import ModelKey, Options
from explorer.ui.controls.widgets import menu
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session

SUMMARIES = {
    "cuts": Message("Numbers are counted between learnt cuts."),
    "tan": Message("Each feature depends on the class and on one other, along a learnt tree."),
    "aode": Message("Each feature is once the parent of all the others."),
    "gda": Message("One Gaussian for each class, with a shared covariance."),
    "qda": Message("One Gaussian for each class, with its own covariance."),
}


def picker(session: Session) -> None:
    binding = bind(session, "model-options", session.lesson.options.model, partial(choose, session))
    menu(_("Model"), {key: _(name) for key, name in MODELS.items()}, binding)


def choose(session: Session, key: ModelKey) -> None:
    session.change(Lesson, options=choosing(session.lesson.options, key))


def in_use(options: Options) -> Node:
    """Name and summarise the model in use, unless it is Naive Bayes."""
    if options.model == "nb":
        return None
    back = act(".link", "naive")[_("Back to Naive Bayes")]
    return p(".in-use")[b[_(MODELS[options.model])], " ", _(SUMMARIES[options.model]), " ", back]


def tables_title(model: Classifier) -> str:
    return _("Means and covariances") if isinstance(model, GDA) else _("Frequency tables")
