"""The bridge behind `counterfoil mcp`, which relays MCP between stdio and a server's /mcp."""
