"""The one way to reach a URL that a user gave, for imports and for webhooks."""

from counterfoil.features.outbound.client import Fetched, Outbound

__all__ = ["Fetched", "Outbound"]
