"""Routes that rank memories, and change none."""
