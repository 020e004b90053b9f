"""Measure how well a model does on rows that it has not seen."""
