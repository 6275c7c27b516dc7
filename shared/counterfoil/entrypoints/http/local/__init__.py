"""The local backend's HTTP server."""
