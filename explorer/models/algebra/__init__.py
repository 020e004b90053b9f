"""The algebra that every model shares: counts, fractions, potentials and variable elimination."""
