"""Routes about people, keys and namespaces. They touch no memory's text."""

from counterfoil.api.routes import Need

NEEDS: set[Need] = {"table"}
