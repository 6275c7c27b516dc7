"""Routes that rank memories, and change none."""

from counterfoil.entrypoints.http.routes import Need

NEEDS: set[Need] = {"table", "read_blobs", "read_index", "embedder", "reranker"}
