"""One attempt at each of a few deliveries to one webhook, and what becomes of them."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

from counterfoil.domain.errors import FetchFailed, Unsupported
from counterfoil.domain.memories import MemoryRecord
from counterfoil.features.context import Services
from counterfoil.features.outbound import Outbound
from counterfoil.features.webhooks.deliveries import ATTEMPTS_KEPT, Attempt, DeliveryRecord
from counterfoil.features.webhooks.payloads import body_of
from counterfoil.features.webhooks.reach import Reach
from counterfoil.features.webhooks.records import WebhookRecord
from counterfoil.features.webhooks.signing import signed_headers
from counterfoil.features.webhooks.subjects import memories_of, namespace_of

_JITTER = 0.2


def send(services: Services, webhook: WebhookRecord, deliveries: Sequence[DeliveryRecord]) -> list[DeliveryRecord]:
    """Sends them side by side, and returns the next state of each."""
    reach = Reach(services.table, webhook.workspace_id, [webhook])
    memories = memories_of(services, webhook.workspace_id, [each.event for each in deliveries])
    # Threads of its own: in the shared pool, a receiver that hangs would hold up requests.
    with ThreadPoolExecutor(len(deliveries), thread_name_prefix="webhook") as pool:
        return list(pool.map(partial(_next_state, services, webhook, reach, memories), deliveries))


def _next_state(
    services: Services,
    webhook: WebhookRecord,
    reach: Reach,
    memories: dict[str, MemoryRecord],
    delivery: DeliveryRecord,
) -> DeliveryRecord:
    event = delivery.event
    memory = memories.get(event.id)
    if not reach.covers(webhook, namespace_of(event, memory)):
        return delivery.changed(status="withheld", next_attempt_at=None, updated_at=services.now())

    attempt = _post(services, webhook, delivery.id, body_of(event, memory, services.now()))
    now, pauses = services.now(), services.settings.webhook_retry_seconds
    tried = delivery.changed(attempts=[*delivery.attempts, attempt][-ATTEMPTS_KEPT:], updated_at=now)
    if attempt.error is None:
        return tried.changed(status="delivered", next_attempt_at=None)
    if delivery.failures >= len(pauses):
        return tried.changed(status="dead", next_attempt_at=None)
    pause = timedelta(seconds=pauses[delivery.failures] * random.uniform(1 - _JITTER, 1 + _JITTER))
    return tried.changed(failures=delivery.failures + 1, next_attempt_at=now + pause)


def _post(services: Services, webhook: WebhookRecord, delivery_id: str, body: bytes) -> Attempt:
    settings, now, began = services.settings, services.now(), time.monotonic()
    headers = signed_headers(webhook.secrets_at(now), delivery_id, now, body)
    outbound = Outbound(frozenset(settings.allow_private_hosts))
    try:
        status = outbound.post(webhook.url, body, headers, timeout=settings.webhook_timeout_seconds)
        error = _fault_in(status)
    except (FetchFailed, Unsupported) as failure:
        status, error = None, failure.message
    return Attempt(at=now, status_code=status, error=error, duration_ms=round((time.monotonic() - began) * 1000))


def _fault_in(status: int) -> str | None:
    if 200 <= status < 300:
        return None
    advice = " Redirects are not followed." if 300 <= status < 400 else ""
    return f"The receiver answered with HTTP status {status}.{advice}"
