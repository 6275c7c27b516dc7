"""Routes about webhooks and their deliveries. They touch no memory's text."""

from counterfoil.entrypoints.http.routes import Need

NEEDS: set[Need] = {"table"}
