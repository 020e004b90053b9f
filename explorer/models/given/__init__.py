"""Models whose parameters are given, by a program or in typed cells."""
