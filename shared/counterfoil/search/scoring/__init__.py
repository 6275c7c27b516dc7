"""The signals that rank a candidate, their weights, and how a hit explains them."""
