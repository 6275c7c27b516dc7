"""Routes about the service itself. They need no credential and read no data."""
