"""The Independence page: what "naive" throws away."""
