"""Fit whichever classifier the options choose."""

import math
from dataclasses import replace

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.aode import AODE
from explorer.models.classifiers.family import FAMILY
from explorer.models.classifiers.gda import GDA
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.classifiers.tan import TAN
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import ModelKey, Options
from explorer.tables.dataset import Dataset

MODELS: dict[ModelKey, Message] = {
    "nb": FAMILY["nb"].name,
    "cuts": Message("Discretised Naive Bayes"),
    "tan": Message("TAN"),
    "aode": Message("AODE"),
    "gda": FAMILY["gda"].name,
    "qda": FAMILY["qda"].name,
}
GAUSSIAN = ("gda", "qda")  # those that count no values, and so have no α
PAIRED = ("tan", "aode")  # those that count pairs of values
WIDEST = 200  # number columns in a covariance
MOST_COVARIANCES = 2_000_000  # entries over all the classes; each fold keeps its own


def as_counted(options: Options) -> Options:
    """Reset the options that apply after fitting, so that changing them causes no refit."""
    return replace(options, alpha=0, smooth_prior=False, prior="counted", typed_prior=())


def choosing(options: Options, key: ModelKey) -> Options:
    """Switch the options to another model. TAN and AODE get α = 1 in place of 0.

    Counts of pairs are so sparse that those two seldom have an answer without smoothing.
    """
    needs_alpha = key in PAIRED and options.model not in PAIRED and not options.alpha
    return replace(options, model=key, alpha=1 if needs_alpha else options.alpha)


def counted(data: Dataset, options: Options) -> Classifier:
    """Fit the options' model, unsmoothed and with the counted prior."""
    key, options = options.model, as_counted(options)
    if key in GAUSSIAN:
        return _gda(data, options)
    return upon(fitted(data, options, "gaussian" if key == "nb" else "cuts"), data, key)


def upon(naive: NaiveBayes, data: Dataset, key: ModelKey) -> Classifier:
    """Build TAN or AODE on a fitted Naive Bayes. For any other key, return it unchanged."""
    if key == "tan":
        return TAN.upon(naive, data.table)
    return AODE.upon(naive, data.table) if key == "aode" else naive


def smoothed(model: Classifier, options: Options) -> Classifier:
    is_counted = options.model not in GAUSSIAN
    return model.smoothed(options.alpha, options.smooth_prior) if is_counted else model


def chosen_model(data: Dataset, options: Options) -> Classifier:
    """Fit the options' model, and apply their smoothing and their prior."""
    return with_prior(smoothed(counted(data, options), options), options)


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
