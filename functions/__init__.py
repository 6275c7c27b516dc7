"""An entry module for each Lambda: an event in, and one call into the core."""
