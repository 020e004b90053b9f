"""The models that are compared on a table."""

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


def fit(key: str, data: Dataset, options: Options) -> Classifier:
    table, target, kinds = data.table, data.target, data.kinds
    if key == "nb":
        return fitted(data, options)
    if key == "commonest":
        return Classifier(target, kinds, Prior.count(*read_classes(table, target, [])), (), ())
    if len(data.number_columns) > WIDEST:
        raise InputError(
            Message("A covariance takes at most {most} number columns. Ignore some.", most=WIDEST)
        )
    shared = FAMILY[key].shared
    return GDA.fit(table, target=target, kinds=kinds, shared=shared, variance=options.variance)
