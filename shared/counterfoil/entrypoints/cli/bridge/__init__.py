"""`counterfoil mcp`: carries MCP between stdio and a server's /mcp."""
