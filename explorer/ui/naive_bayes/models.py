"""The choice of the first page's model: Naive Bayes, unless Options or Evaluate chose another."""

from functools import partial

from htpy import Node, b, p

from explorer.figures.actions import act
from explorer.lesson import Lesson
from explorer.locales import Message, _
from explorer.models.classifiers.choice import IN_BRIEF, MODELS, choosing
from explorer.models.classifiers.gda import GDA
from explorer.models.classifiers.logistic import Logistic
from explorer.models.classifiers.weighted import WeightedNaiveBayes
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import ModelKey, Options
from explorer.tables.samples import ENOUGH_ROWS
from explorer.ui.controls.widgets import menu
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session

SUMMARIES = {
    "cuts": Message("Each number column is split into intervals, which are then counted."),
    "tan": Message(
        "Tree-augmented Naive Bayes: each feature depends on the class and on one other feature, "
        "along a learnt tree."
    ),
    "aode": Message(
        "Averaged one-dependence estimators: each feature in turn is the parent of all the "
        "others, and the products are averaged."
    ),
    "weighted": Message(
        "Each factor is raised to a learnt exponent, so that features that repeat one another "
        "share their weight."
    ),
    "logistic": Message(
        "It learns p(y|x) directly, so its factors are learnt scores and not probabilities."
    ),
    "gda": Message(
        "Gaussian discriminant analysis: one Gaussian for each class, with a shared covariance."
    ),
    "qda": Message(
        "Quadratic discriminant analysis: one Gaussian for each class, with its own covariance."
    ),
}


def picker(session: Session) -> None:
    binding = bind(session, "model-options", session.lesson.options.model, partial(choose, session))
    menu(_("Model"), {key: title(key) for key in MODELS}, binding)


def title(key: ModelKey) -> str:
    """Name a model for the list, with a few words on what it is."""
    return _("{model}: {gloss}", model=_(MODELS[key]), gloss=_(IN_BRIEF[key]))


def choose(session: Session, key: ModelKey) -> None:
    session.change(Lesson, options=choosing(session.lesson.options, key))


def in_use(options: Options) -> Node:
    """Name and summarise the model in use, unless it is Naive Bayes."""
    if options.model == "nb":
        return None
    back = act(".link", "naive")[_("Back to Naive Bayes")]
    return p(".in-use")[b[_(MODELS[options.model])], " ", _(SUMMARIES[options.model]), " ", back]


def larger_table(model: Classifier) -> Node:
    """Offer a sample that is large enough, if this table was too small to learn exponents from."""
    if isinstance(model, WeightedNaiveBayes) and model.is_short_of_rows:
        return p[act(".fix", "larger table")[_("Try it on the penguins")]]
    return None


def open_larger_table(session: Session) -> None:
    session.set(session.lesson.with_sample(ENOUGH_ROWS))
    choose(session, "weighted")


def tables_title(model: Classifier) -> str:
    if isinstance(model, Logistic):
        return _("Learnt factors")
    return _("Means and covariances") if isinstance(model, GDA) else _("Frequency tables")
