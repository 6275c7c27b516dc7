"""The ways in: HTTP, MCP, the command line and background tasks. Each translates its input and calls a use case."""
