"""Naive Bayes, TAN, AODE and GDA, and the analysis of their answers."""
