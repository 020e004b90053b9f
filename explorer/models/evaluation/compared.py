"""Fit each of the models that are compared on a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from explorer.models.classifiers.choice import counted, smoothed
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.classes import Prior
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import ModelKey, Options
from explorer.models.core.training import training_on
from explorer.tables.dataset import Dataset

COMPARED_MODELS = ("nb", "gda", "qda", "commonest")


def fit(key: str, data: Dataset, options: Options, labels: Sequence[str] = ()) -> Classifier:
    """Fit one model. `labels` are the whole table's classes, where `data` is only a part of it."""
    if key == "commonest":
        rows = training_on(data.table, data.target, data.kinds)
        prior = Prior.count(rows.labels, rows.y, rows.weights)
        return Classifier(data.target, data.kinds, prior, (), ())
    options = replace(options, model=cast(ModelKey, key))
    return with_prior(smoothed(counted(data, options), options), options, labels)
