"""Records, ids, errors, filters and text analysis. Nothing here does I/O."""
