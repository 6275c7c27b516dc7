"""The Python client for Counterfoil: memory for AI agents that can prove what it did."""

from counterfoil_client import errors, models, params
from counterfoil_client.clients import AsyncCounterfoil, Counterfoil
from counterfoil_client.errors import CounterfoilError
from counterfoil_client.receipts import verify_bundle, verify_consistency
from counterfoil_client.webhooks import verify_webhook

__all__ = [
    "AsyncCounterfoil",
    "Counterfoil",
    "CounterfoilError",
    "errors",
    "models",
    "params",
    "verify_bundle",
    "verify_consistency",
    "verify_webhook",
]
