"""The Priors page: how sure the counts let us be."""
