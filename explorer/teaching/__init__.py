"""Exercises, and the marking of a calculation by hand."""
