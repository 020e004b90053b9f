"""The mathematics. Every classifier is a prior times factors."""
