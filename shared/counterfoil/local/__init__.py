"""The one-machine home: embedded adapters and the server."""
