"""Who is calling, and what they may reach: workspaces, members, keys, agents and namespaces."""
