"""Take stored memories into the search index."""
