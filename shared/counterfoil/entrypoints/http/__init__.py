"""HTTP: Powertools routers that serve both backends, and the one mapping from errors to statuses."""
