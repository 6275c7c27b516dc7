"""The AWS home: adapters for its services."""
