"""Generative classifiers that show their working."""

from explorer.errors import InputError
from explorer.models.gda import GDA
from explorer.models.markov import MarkovChain
from explorer.models.naive_bayes import NaiveBayes
from explorer.tables.reading import read_table

__all__ = ["GDA", "InputError", "MarkovChain", "NaiveBayes", "read_table"]
