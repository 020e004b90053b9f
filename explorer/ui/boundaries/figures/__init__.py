"""What the Boundaries page draws."""
