"""The AWS backend: adapters for its services, which `backend` wires together."""
