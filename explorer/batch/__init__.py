"""Predict a file from the command line, with no browser."""
