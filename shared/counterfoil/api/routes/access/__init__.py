"""Routes about people, keys and namespaces. They touch no memory's text."""
