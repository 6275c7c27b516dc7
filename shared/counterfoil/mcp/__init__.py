"""The Model Context Protocol, without sessions or streams: one JSON-RPC message in, and at most one out."""
