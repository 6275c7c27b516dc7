"""Webhooks: matching events to patterns, and sending signed deliveries until they arrive or become dead letters."""
