"""The kinds of factor, one to a module."""
