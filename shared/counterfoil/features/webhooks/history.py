"""Listing a webhook's deliveries, and sending one again."""

from datetime import datetime

from pydantic import Field

from counterfoil.domain.errors import NotFound
from counterfoil.domain.events import EventType
from counterfoil.domain.principal import Principal
from counterfoil.domain.schemas import Page, QueryParams, ResponseBody
from counterfoil.features.context import RequestContext
from counterfoil.features.webhooks.deliveries import (
    ALL_PREFIX,
    ATTEMPTS_KEPT,
    DEAD_PREFIX,
    Attempt,
    DeliveryRecord,
    Status,
    partition_of,
    wake_now,
    with_copy,
)
from counterfoil.features.webhooks.ownership import own_webhook, store_outages
from counterfoil.ports.table import Item
from counterfoil.storage.pagination import Cursor, decode_cursor, paginate
from counterfoil.storage.repository import load, scan_partition
from counterfoil.storage.unit_of_work import retry_on_conflict


class DeliveryQuery(QueryParams):
    status: Status | None = Field(default=None, description="`dead` lists the dead letters.")
    cursor: Cursor = None
    limit: int = Field(default=100, ge=1, le=100)


class Delivery(ResponseBody):
    id: str = Field(description="Sent as `webhook-id`, on every attempt.")
    webhook_id: str
    event_id: str
    type: EventType
    namespace_id: str
    memory_id: str | None
    status: Status = Field(description="`withheld`: when its turn came, the webhook could not read the namespace.")
    attempts: list[Attempt] = Field(description=f"The last {ATTEMPTS_KEPT}, oldest first.")
    next_attempt_at: datetime | None
    created_at: datetime
    updated_at: datetime

    @classmethod
    def of(cls, delivery: DeliveryRecord) -> "Delivery":
        event = delivery.event
        return cls(
            **dict(delivery),
            event_id=event.id,
            type=event.type,
            namespace_id=event.namespace_id,
            memory_id=event.data.get("memory_id"),
            created_at=event.timestamp,
        )


class DeliveryList(Page[Delivery]):
    pass


@store_outages()
def list_deliveries(ctx: RequestContext, webhook_id: str, query: DeliveryQuery) -> DeliveryList:
    def row_of(item: Item) -> Delivery | None:
        delivery = DeliveryRecord.of(item)
        return (
            Delivery.of(delivery)
            if query.status in (None, delivery.status) and _shown(ctx.principal, delivery)
            else None
        )

    webhook = own_webhook(ctx, webhook_id).record
    prefix = DEAD_PREFIX if query.status == "dead" else ALL_PREFIX
    listing = prefix + webhook.id
    after = decode_cursor(listing, query.cursor)
    items = scan_partition(
        ctx.services.table, partition_of(webhook.workspace_id, webhook.id), prefix=prefix, after=after, descending=True
    )
    return DeliveryList(**dict(paginate(listing, items, query.limit, row_of)))


@store_outages()
def replay(ctx: RequestContext, webhook_id: str, delivery_id: str) -> Delivery:
    """Sends it now under the same `webhook-id`, with all of its retries before it again."""

    def attempt() -> Delivery:
        webhook, now = own_webhook(ctx, webhook_id).record, ctx.now()
        old = load(
            ctx.services.table, DeliveryRecord, DeliveryRecord.key_for(webhook.workspace_id, webhook.id, delivery_id)
        )
        if old is None or not _shown(ctx.principal, old.record):
            raise NotFound("delivery_not_found", "This webhook has no delivery with that id.")
        new = old.record.changed(status="pending", failures=0, next_attempt_at=now, updated_at=now)
        wake = wake_now(webhook.workspace_id, webhook.id, now)
        ctx.services.table.transact([*with_copy(old.replace(new), old.record, new), wake])
        return Delivery.of(new)

    return retry_on_conflict(attempt)


def _shown(principal: Principal, delivery: DeliveryRecord) -> bool:
    return principal.key is None or delivery.event.namespace_id in principal.namespaces
