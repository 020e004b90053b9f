"""What every model is made of: factors, their product, and the decision."""
