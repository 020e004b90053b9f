"""Generative classifiers that show their working."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "AODE",
    "GDA",
    "TAN",
    "BayesianNetwork",
    "HiddenMarkov",
    "InputError",
    "MarkovChain",
    "NaiveBayes",
    "WeightedNaiveBayes",
    "read_table",
]

if TYPE_CHECKING:
    from explorer.api import (
        AODE,
        GDA,
        TAN,
        BayesianNetwork,
        HiddenMarkov,
        InputError,
        MarkovChain,
        NaiveBayes,
        WeightedNaiveBayes,
        read_table,
    )
else:

    def __getattr__(name: str) -> object:
        """Import on first use, so that the command's server starts before pandas has loaded."""
        if name not in __all__:
            raise AttributeError(f"module 'explorer' has no attribute {name!r}")
        return getattr(import_module("explorer.api"), name)

    def __dir__() -> list[str]:
        return __all__
