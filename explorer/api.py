"""The public API. The `explorer` package imports these names on first use."""

from explorer import notebook
from explorer.errors import InputError as InputError
from explorer.models.classifiers.aode import AODE as AODE
from explorer.models.classifiers.gda import GDA as GDA
from explorer.models.classifiers.naive_bayes import NaiveBayes as NaiveBayes
from explorer.models.classifiers.tan import TAN as TAN
from explorer.models.classifiers.weighted import WeightedNaiveBayes as WeightedNaiveBayes
from explorer.models.markov.chain import MarkovChain as MarkovChain
from explorer.models.markov.hidden import HiddenMarkov as HiddenMarkov
from explorer.models.networks.bayesian import BayesianNetwork as BayesianNetwork
from explorer.tables.files.reading import read_table as read_table

notebook.register()
