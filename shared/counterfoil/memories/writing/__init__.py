"""Adding memories, and making new versions of them."""
