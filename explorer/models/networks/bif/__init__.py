"""The Bayesian Interchange Format (BIF), in which networks are handed out."""
