"""The one-machine backend: embedded adapters and the server."""
