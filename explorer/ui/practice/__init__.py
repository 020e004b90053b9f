"""The Practice page: work an exercise by hand, and find the mistake."""
