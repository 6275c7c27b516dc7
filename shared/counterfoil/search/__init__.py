"""Finding memories: words, filters, ranking and the search use cases."""
