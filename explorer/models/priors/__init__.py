"""Parameters as random variables."""
