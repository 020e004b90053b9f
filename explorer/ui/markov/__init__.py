"""The Markov chains page: the same trick, along time."""
