"""What the Networks page draws."""
