"""Fit each of the models that are compared on a table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from explorer.models.classifiers import choice
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.classes import Prior
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import Options
from explorer.models.core.training import training_on
from explorer.tables.dataset import Dataset

COMPARED = (*choice.MODELS, "commonest")
# The quickest come first. The models of one stage share their work in each fold.
STAGES = (("nb", "gda", "qda", "commonest"), ("cuts", "tan", "aode", "weighted"), ("logistic",))


def compared_on(data: Dataset, options: Options) -> list[str]:
    """List the models to compare. "cuts" is left out if there is no number to discretise."""
    has_cuts = "number" in data.kinds.values() or options.model == "cuts"
    return [key for key in COMPARED if has_cuts or key != "cuts"]


def options_of(key: str, options: Options) -> Options:
    """Return the options under which a model is scored, with those that it ignores reset."""
    for model in choice.MODELS:
        if model == key:
            chosen = choice.choosing(options, model)
            return replace(chosen, alpha=0) if key in choice.UNCOUNTED else chosen
    return Options()


def fit(key: str, data: Dataset, options: Options) -> Classifier:
    return Fitter(data, options).fit(key)


@dataclass
class Fitter:
    """Fits several models to one table, and learns its cuts only once."""

    data: Dataset
    options: Options
    labels: Sequence[str] = ()  # the whole table's classes, where `data` is only a part of it
    _cut: NaiveBayes | None = field(default=None, init=False)

    def fit(self, key: str) -> Classifier:
        data, options = self.data, options_of(key, self.options)
        if key == "commonest":
            rows = training_on(data.table, data.target, data.kinds)
            prior = Prior.count(rows.labels, rows.y, rows.weights)
            return Classifier(data.target, data.kinds, prior, (), ())
        if key in ("cuts", *choice.PAIRED):
            self._cut = self._cut or fitted(data, choice.as_counted(options), "cuts")
            model = choice.upon(self._cut, data, options)
        else:
            model = choice.counted(data, options)
        return with_prior(choice.smoothed(model, options), options, self.labels)
