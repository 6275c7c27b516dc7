"""The one way to reach a URL that a user gave, for imports and for webhooks."""

from counterfoil.outbound.client import Fetched, Outbound

__all__ = ["Fetched", "Outbound"]
