"""Routes by which people stay in charge: settings and approvals."""

from counterfoil.entrypoints.http.routes import Need

NEEDS: set[Need] = {"table", "read_blobs"}
