"""The MCP endpoint."""

from counterfoil.entrypoints.http.routes import Need

NEEDS: set[Need] = {"table", "read_blobs", "write_blobs", "read_index", "embedder", "reranker"}
