"""The console's files. They need no credential and read no data."""

from counterfoil.entrypoints.http.routes import Need

NEEDS: set[Need] = set()
