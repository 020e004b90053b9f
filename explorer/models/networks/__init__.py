"""Bayesian networks, and classifiers on a directed graph over the features."""
