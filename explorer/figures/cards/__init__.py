"""A card for each factor of a model, with the cells of the current product lit."""

# A factor's own view registers itself when its module is imported.
from explorer.figures.cards import counts, gaussians, learnt, parents, words
from explorer.figures.cards.base import details, frequency_tables

__all__ = ["counts", "details", "frequency_tables", "gaussians", "learnt", "parents", "words"]
