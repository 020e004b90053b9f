"""Fit each of the models that are compared on a table."""

import math

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.family import FAMILY
from explorer.models.classifiers.gda import GDA
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.classes import Prior, read_classes
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import Options
from explorer.tables.dataset import Dataset

COMPARED_MODELS = ("nb", "gda", "qda", "commonest")
WIDEST = 200  # number columns in a covariance
MOST_COVARIANCES = 2_000_000  # entries over all the classes; each fold keeps its own


def fit(key: str, data: Dataset, options: Options) -> Classifier:
    if key == "nb":
        return fitted(data, options)
    if key == "commonest":
        labels, y = read_classes(data.table, data.target, [])
        return Classifier(data.target, data.kinds, Prior.count(labels, y), (), ())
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
