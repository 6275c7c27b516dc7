"""Routes that read files and fetch pages. They are a group of their own, since they need parsers and time."""

from counterfoil.entrypoints.http.routes import Need

NEEDS: set[Need] = {"table", "read_blobs", "write_blobs"}
