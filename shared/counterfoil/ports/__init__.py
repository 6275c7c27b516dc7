"""The interfaces that a backend implements. `tests/contract/` holds every adapter of a port to one suite.

Every method raises `errors.Unavailable` on an outage, and is safe to call from many threads.
"""
