"""Text analysis: search terms, passages and token budgets."""
