"""Authentication, members, keys, agents and namespaces."""
