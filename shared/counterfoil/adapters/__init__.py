"""Implementations of the ports, and the wiring of each backend."""
