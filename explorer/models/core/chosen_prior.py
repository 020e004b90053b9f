"""Give a fitted model the prior that the options choose."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import Options
from explorer.models.core.probability import Distribution, written

Model = TypeVar("Model", bound=Classifier)


def with_prior(model: Model, options: Options, labels: Sequence[str] = ()) -> Model:
    """Apply the options' prior. `labels` are the table's classes, if the model may lack some."""
    if options.prior != "typed":
        return model.assuming("uniform" if options.prior == "uniform" else None)
    labels = labels or model.classes
    typed = typed_prior(options, labels)
    if fault := typed.obstacle:
        raise InputError(
            Message(
                "The typed prior cannot be used. {fault} "
                "Change it under Options on the first page.",
                fault=fault,
            )
        )
    by_label = dict(zip(labels, typed.known, strict=True))
    given = tuple(by_label[label] for label in model.classes)
    if len(given) < len(labels):  # renormalise over the classes that the model has
        total = sum(ratio.value for ratio in given) or 1
        given = tuple(Ratio.given(r.value / total, written(r.value / total)) for r in given)
    return replace(model, prior=replace(model.prior, given=given))


def typed_prior(options: Options, labels: Sequence[str]) -> Distribution:
    """Read the prior that the user typed in the options, in the order of `labels`."""
    texts = dict(options.typed_prior)
    return Distribution.read([texts.get(label, "") for label in labels])
