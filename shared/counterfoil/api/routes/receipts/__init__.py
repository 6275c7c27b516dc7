"""Routes that read receipts and prove them."""

from counterfoil.api.routes import Need

NEEDS: set[Need] = {"table", "read_blobs", "public_key"}
