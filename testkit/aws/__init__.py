"""Servers that stand in for AWS on loopback. Each is a context manager that installs, starts and stops itself."""
