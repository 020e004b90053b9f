"""Naive Bayes and GDA, and questions about their answers."""
