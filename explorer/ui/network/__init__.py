"""The Networks page: any Bayesian network, observed, worked, questioned and built."""
