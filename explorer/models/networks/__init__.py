"""Directed graphs over the features."""
