"""Administration: hosting workspaces, deleting namespaces, audits, and moves between backends."""
