"""The one-machine backend: embedded adapters, which `backend` wires together."""
