"""Fit whichever classifier the options choose."""

import math
from dataclasses import replace

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers import logistic
from explorer.models.classifiers.aode import AODE
from explorer.models.classifiers.family import FAMILY
from explorer.models.classifiers.gda import GDA
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.classifiers.tan import TAN
from explorer.models.classifiers.weighted import WeightedNaiveBayes
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import ModelKey, Options
from explorer.tables.copies import with_rows_repeated
from explorer.tables.dataset import Dataset

MODELS: dict[ModelKey, Message] = {
    "nb": FAMILY["nb"].name,
    "cuts": Message("Discretised Naive Bayes"),
    "tan": Message("TAN"),
    "aode": Message("AODE"),
    "weighted": Message("Weighted Naive Bayes"),
    "gda": FAMILY["gda"].name,
    "qda": FAMILY["qda"].name,
    "logistic": Message("Logistic regression"),
}
IN_BRIEF: dict[ModelKey, Message] = {
    "nb": Message("features are independent"),
    "cuts": Message("numbers in intervals"),
    "tan": Message("a tree of dependences"),
    "aode": Message("a mean over each parent feature"),
    "weighted": Message("learnt exponents"),
    "gda": Message("Gaussians with one covariance"),
    "qda": Message("a covariance for each class"),
    "logistic": Message("learns p(y|x) directly"),
}
GAUSSIAN = ("gda", "qda")
UNCOUNTED = (*GAUSSIAN, "logistic")  # those that count no values, and so have no α
PAIRED = ("tan", "aode", "weighted")  # those that count pairs of values
WIDEST = 200  # number columns in a covariance
MOST_COVARIANCES = 2_000_000  # entries over all the classes; each fold keeps its own


def as_counted(options: Options) -> Options:
    """Reset the options that apply after fitting, so that changing them causes no refit."""
    alpha = options.alpha if options.model == "weighted" else 0  # its exponents depend on α
    return replace(options, alpha=alpha, smooth_prior=False, prior="counted", typed_prior=())


def choosing(options: Options, key: ModelKey) -> Options:
    """Switch the options to another model. One that counts pairs gets α = 1 in place of 0.

    Those counts are so sparse that there is seldom an answer without smoothing.
    """
    needs_alpha = key == "weighted" or (key in PAIRED and options.model not in PAIRED)
    return replace(options, model=key, alpha=options.alpha or int(needs_alpha))


def counted(data: Dataset, options: Options) -> Classifier:
    """Fit the options' model, unsmoothed and with the counted prior."""
    key, options = options.model, as_counted(options)
    if key in GAUSSIAN:
        return _gda(data, options)
    if key == "logistic":
        return _logistic(with_rows_repeated(data), options)
    return upon(fitted(data, options, "gaussian" if key == "nb" else "cuts"), data, options)


def upon(naive: NaiveBayes, data: Dataset, options: Options) -> Classifier:
    """Build the options' model on a fitted Naive Bayes, or return that if it is the model."""
    match options.model:
        case "tan":
            return TAN.upon(naive, data.table)
        case "aode":
            return AODE.upon(naive, data.table)
        case "weighted":
            return WeightedNaiveBayes.upon(naive.smoothed(options.alpha, False), data.table)
    return naive


def smoothed(model: Classifier, options: Options) -> Classifier:
    is_counted = options.model not in UNCOUNTED
    return model.smoothed(options.alpha, options.smooth_prior) if is_counted else model


def chosen_model(data: Dataset, options: Options) -> Classifier:
    """Fit the options' model, and apply their smoothing and their prior."""
    return with_prior(smoothed(counted(data, options), options), options)


def _logistic(data: Dataset, options: Options) -> Classifier:
    naive = fitted(data, options)
    logistic.check_rows(len(data.table), len(naive.classes), len(naive.factors))
    return logistic.Logistic.upon(naive, data.table)


def _gda(data: Dataset, options: Options) -> GDA:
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
        shared=FAMILY[options.model].shared,
        variance=options.variance,
    )
