"""Search, rank and list memories."""
