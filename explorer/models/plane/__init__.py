"""Classifiers of points in a plane, where they can be drawn."""
