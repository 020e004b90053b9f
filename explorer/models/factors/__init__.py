"""Each kind of factor has a module, and FACTORS says which kind of column gets it."""

from collections.abc import Callable

from explorer.models.core.factor import Factor, Training
from explorer.models.factors.binned import BinnedFactor
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.text import TextFactor
from explorer.models.factors.word_columns import WordColumnsFactor

FitFactor = Callable[[str, Training], Factor | None]  # None where a column carries no evidence

FACTORS: dict[str, FitFactor] = {
    "category": CategoricalFactor.fit,
    "number": GaussianFactor.fit,
    "bins": BinnedFactor.fit,
    "text": TextFactor.fit,
    "word": WordColumnsFactor.fit,
}
