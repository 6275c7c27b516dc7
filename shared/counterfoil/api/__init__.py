"""HTTP: Powertools routers that serve both homes, and the one mapping from errors to statuses."""
