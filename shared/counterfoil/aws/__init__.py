"""The AWS home: adapters for its services, which `home` wires together."""
