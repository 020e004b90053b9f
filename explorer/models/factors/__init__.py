"""Each kind of factor has a module, and FACTORS says which kind of column gets it."""

from collections.abc import Callable

from explorer.errors import not_a_choice
from explorer.models.core.factor import Factor, Training
from explorer.models.factors.binned import BinnedFactor
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.cuts import CutFactor
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.text import TextFactor
from explorer.models.factors.word_columns import WordColumnsFactor

FitFactor = Callable[[str, Training], Factor | None]  # None where a column carries no evidence

FACTORS: dict[str, FitFactor] = {
    "category": CategoricalFactor.fit,
    "number": GaussianFactor.fit,
    "bins": BinnedFactor.fit,
    "cuts": CutFactor.learn,
    "text": TextFactor.fit,
    "word": WordColumnsFactor.fit,
}
NUMBER_KINDS = {"gaussian": "number", "bins": "bins", "cuts": "cuts"}  # by the argument `numbers`


def factors_with(numbers: str) -> dict[str, FitFactor]:
    """Return FACTORS, with the factor that number columns are to get."""
    if not isinstance(numbers, str) or numbers not in NUMBER_KINDS:
        raise not_a_choice("numbers", numbers, tuple(NUMBER_KINDS))
    return FACTORS | {"number": FACTORS[NUMBER_KINDS[numbers]]}
