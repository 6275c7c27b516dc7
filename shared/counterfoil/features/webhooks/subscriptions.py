"""Creating, listing and deleting webhooks, over HTTP and MCP alike."""

from collections import Counter
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, model_validator
from urllib3.util import parse_url

from counterfoil.domain.errors import Conflict, FetchFailed, Unsupported
from counterfoil.domain.events import EventType
from counterfoil.domain.ids import ordered_id
from counterfoil.domain.patterns import NonEmptyPattern
from counterfoil.domain.receipts import Receipt, new_receipt
from counterfoil.domain.schemas import OptionalLabel, RequestBody, invalid_field
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.outbound import Outbound
from counterfoil.features.webhooks.deliveries import wake_now
from counterfoil.features.webhooks.ownership import is_theirs, own_webhook, owning_agent, store_outages, whose_webhooks
from counterfoil.features.webhooks.reach import Reach
from counterfoil.features.webhooks.records import Tally, WebhookRecord
from counterfoil.features.webhooks.roster import read_roster, roster_changed
from counterfoil.features.webhooks.signing import new_secret
from counterfoil.features.webhooks.views import Webhook, WebhookDeleted, WebhookList, WebhookWithSecret
from counterfoil.ports.table import Put, Write
from counterfoil.storage.repository import load
from counterfoil.storage.unit_of_work import retry_on_conflict

MAX_PER_AGENT = 50
MAX_PER_WORKSPACE = 500


class WebhookIn(RequestBody):
    webhook_url: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] = Field(
        description="A public https URL. It is never shown again."
    )
    name: OptionalLabel = None
    pattern: NonEmptyPattern = Field(description="What a memory must match. At least one field.")
    events: list[EventType] = Field(default=[], max_length=20, description="Types to hear besides `memory.admitted`.")
    admitted: bool = Field(default=True, description="False leaves out `memory.admitted`.")

    @property
    def event_types(self) -> list[EventType]:
        usual: list[EventType] = ["memory.admitted"] if self.admitted else []
        return list(dict.fromkeys(usual + self.events))

    @model_validator(mode="after")
    def _hears_something(self) -> Self:
        if not self.event_types:
            raise ValueError("`events` must name a type when `admitted` is false")
        return self


@store_outages()
def create_webhook(ctx: RequestContext, request: WebhookIn) -> WebhookWithSecret:
    agent, pattern = owning_agent(ctx.principal), request.pattern.resolved(ctx.principal)
    ctx.principal.readable_namespaces([pattern.namespace_id] if pattern.namespace_id else None, pattern.scope)
    host = _checked_host(ctx.services, request.webhook_url)

    def attempt() -> WebhookWithSecret:
        webhook = WebhookRecord(
            id=ordered_id(),
            workspace_id=ctx.workspace_id,
            agent_id=agent.id,
            user_id=ctx.principal.user_id,
            key_id=ctx.principal.key.id if ctx.principal.key else None,
            name=request.name,
            url=request.webhook_url,
            host=host,
            pattern=pattern,
            events=request.event_types,
            secret=new_secret(),
            created_at=ctx.now(),
        )
        writes: list[Write] = [webhook.create(), _tallied(ctx.services, webhook, 1)]
        receipt = commit_change(ctx, "webhook.create", webhook, writes, events=webhook.events)
        return WebhookWithSecret(**dict(webhook), silenced=None, receipt_id=receipt.id)

    return retry_on_conflict(attempt)


@store_outages()
def list_webhooks(ctx: RequestContext) -> WebhookList:
    agent_id = whose_webhooks(ctx.principal)
    every = read_roster(ctx.services.table, ctx.workspace_id).webhooks
    webhooks = [each for each in every if agent_id in (None, each.agent_id)]
    reach = Reach(ctx.services.table, ctx.workspace_id, webhooks)
    theirs = [each for each in webhooks if is_theirs(ctx.principal, each, reach)]
    return WebhookList(data=[Webhook(**dict(each), silenced=reach.silence(each)) for each in theirs])


@store_outages()
def get_webhook(ctx: RequestContext, webhook_id: str) -> Webhook:
    webhook = own_webhook(ctx, webhook_id).record
    return Webhook(
        **dict(webhook), silenced=Reach(ctx.services.table, webhook.workspace_id, [webhook]).silence(webhook)
    )


@store_outages()
def delete_webhook(ctx: RequestContext, webhook_id: str) -> WebhookDeleted:
    def attempt() -> WebhookDeleted:
        found = own_webhook(ctx, webhook_id)
        webhook = found.record
        clear_up = wake_now(webhook.workspace_id, webhook.id, ctx.now())
        writes: list[Write] = [found.delete(), _tallied(ctx.services, webhook, -1), clear_up]
        receipt = commit_change(ctx, "webhook.delete", webhook, writes)
        return WebhookDeleted(id=webhook.id, receipt_id=receipt.id)

    return retry_on_conflict(attempt)


def commit_change(
    ctx: RequestContext, action: str, webhook: WebhookRecord, writes: list[Write], **facts: Any
) -> Receipt:
    namespace_ids = [webhook.pattern.namespace_id] if webhook.pattern.namespace_id else []
    receipt = new_receipt(
        action, webhook.workspace_id, ctx.principal.provenance, ctx.now(), namespace_ids, webhook_id=webhook.id, **facts
    )
    ctx.commit([*writes, roster_changed(webhook.workspace_id), *ctx.store.receipts.create(receipt)], ctx.mark_applied())
    return receipt


def _checked_host(services: Services, url: str) -> str:
    try:
        # A name that does not resolve yet may pass, since the guard looks again before each send.
        with suppress(FetchFailed):
            Outbound(frozenset(services.settings.allow_private_hosts), seconds=3).check(url, https_only=True)
    except Unsupported as refusal:
        raise invalid_field("webhook_url", refusal.message, "invalid_webhook_url") from None
    return str(parse_url(url).host)


def _tallied(services: Services, webhook: WebhookRecord, change: int) -> Put:
    empty = Tally(workspace_id=webhook.workspace_id)
    found = load(services.table, Tally, empty.key)
    counts = Counter(found.record.by_agent if found else {})
    counts[webhook.agent_id] += change
    for holder, count, limit in (
        ("agent", counts[webhook.agent_id], MAX_PER_AGENT),
        ("workspace", counts.total(), MAX_PER_WORKSPACE),
    ):
        if count > limit:
            message = f"This {holder} has {limit} webhooks, which is the limit. Delete one first."
            raise Conflict("too_many_webhooks", message, limit=limit, per=holder)
    tally = empty.changed(by_agent=dict(+counts))
    return found.replace(tally) if found else tally.create()
