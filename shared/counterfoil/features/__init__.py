"""The use cases, in layers: a feature imports only those below it in `pyproject.toml`."""
