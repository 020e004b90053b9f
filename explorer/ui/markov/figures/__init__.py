"""What the Markov page draws."""

from explorer.ui.markov.figures.graphs import state_graph, two_graphs
from explorer.ui.markov.figures.sequences import long_run, orders, simulation, working
from explorer.ui.markov.figures.transitions import tables

__all__ = ["long_run", "orders", "simulation", "state_graph", "tables", "two_graphs", "working"]
