"""Routes about people, keys and namespaces. They touch no memory's text."""

from counterfoil.entrypoints.http.routes import Need

NEEDS: set[Need] = {"table"}
