"""The public names, which `explorer` hands out."""

from explorer.errors import InputError as InputError
from explorer.models.gda import GDA as GDA
from explorer.models.markov import MarkovChain as MarkovChain
from explorer.models.naive_bayes import NaiveBayes as NaiveBayes
from explorer.tables.reading import read_table as read_table
