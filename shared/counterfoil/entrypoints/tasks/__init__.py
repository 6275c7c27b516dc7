"""Background tasks: the worker for each kind, and how each backend runs them."""
