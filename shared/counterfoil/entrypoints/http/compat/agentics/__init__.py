"""What exists only for clients of the Agentics API."""
