"""The Evaluate page: how far to trust the answers, and predictions to take away."""
