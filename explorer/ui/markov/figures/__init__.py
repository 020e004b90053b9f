"""What the Markov page draws."""
