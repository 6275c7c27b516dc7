"""Routes that read receipts and prove them."""

from counterfoil.entrypoints.http.routes import Need

NEEDS: set[Need] = {"table", "read_blobs", "public_key"}
