"""The conventions on which books and tools disagree."""

from dataclasses import dataclass
from typing import Literal

MOST_ALPHA = 1000.0
MOST_DECLARED = 200
Declared = tuple[tuple[str, str], ...]  # each a column, and a value of it that is in no row
Variance = Literal["n-1", "n"]
ModelKey = Literal["nb", "cuts", "tan", "aode", "weighted", "gda", "qda", "logistic"]


@dataclass(frozen=True)
class Options:
    alpha: float = 0
    smooth_prior: bool = False
    variance: Variance = "n-1"
    text_model: Literal["multinomial", "bernoulli", "binary"] = "multinomial"
    prior: Literal["counted", "uniform", "typed"] = "counted"
    typed_prior: tuple[tuple[str, str], ...] = ()  # a class, and its probability as it was typed
    declared: Declared = ()
    model: ModelKey = "nb"  # which explains on the first page, and predicts


# What the command line and scikit-learn call each model.
MODEL_NAMES: dict[str, ModelKey] = {
    "naive_bayes": "nb",
    "cuts": "cuts",
    "tan": "tan",
    "aode": "aode",
    "weighted": "weighted",
    "gda": "gda",
    "qda": "qda",
    "logistic": "logistic",
}
