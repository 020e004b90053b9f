"""Predict a file or mark a class from the command line, with no browser."""
