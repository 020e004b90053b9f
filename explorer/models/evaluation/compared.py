"""Fit each of the models that are compared on a table."""

import math
from collections.abc import Sequence
from dataclasses import replace

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.family import FAMILY
from explorer.models.classifiers.gda import GDA
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.classes import Prior
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import Options
from explorer.models.core.training import training_on
from explorer.tables.dataset import Dataset

COMPARED_MODELS = ("nb", "gda", "qda", "commonest")
WIDEST = 200  # number columns in a covariance
MOST_COVARIANCES = 2_000_000  # entries over all the classes; each fold keeps its own


def fit(key: str, data: Dataset, options: Options, labels: Sequence[str] = ()) -> Classifier:
    """Fit one model. `labels` are the whole table's classes, where `data` is only a part of it."""
    if key == "commonest":
        rows = training_on(data.table, data.target, data.kinds)
        prior = Prior.count(rows.labels, rows.y, rows.weights)
        return Classifier(data.target, data.kinds, prior, (), ())
    return with_prior(_counted(key, data, options), options, labels)


def _counted(key: str, data: Dataset, options: Options) -> Classifier:
    if key == "nb":
        return fitted(data, replace(options, prior="counted"))
    classes = len(data.table[data.target].categories.values)
    most = min(WIDEST, math.isqrt(MOST_COVARIANCES // max(classes, 1)))
    if len(data.number_columns) > most:
        raise InputError(
            Message("A covariance takes at most {most} number columns. Ignore some.", most=most)
        )
    return GDA.fit(
        data.table,
        target=data.target,
        kinds=data.kinds,
        shared=FAMILY[key].shared,
        variance=options.variance,
    )
