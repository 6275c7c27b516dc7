"""Creating, listing and deleting webhooks, over HTTP and MCP alike."""

from collections import Counter
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, model_validator
from urllib3.util import parse_url

from counterfoil.access.callers import Caller
from counterfoil.control.patterns import NonEmptyPattern
from counterfoil.errors import Conflict, FetchFailed, Unsupported
from counterfoil.events import EventType
from counterfoil.ids import ordered_id
from counterfoil.outbound import Outbound
from counterfoil.receipts.recording import commit_recorded
from counterfoil.receipts.records import Receipt, new_receipt
from counterfoil.services import Services
from counterfoil.shapes import Body, Remark, invalid_field
from counterfoil.storage.items import Put, Write
from counterfoil.storage.records import load
from counterfoil.storage.transactions import retrying
from counterfoil.webhooks.deliveries import wake_now
from counterfoil.webhooks.ownership import is_theirs, own_webhook, owning_agent, store_outages, whose_webhooks
from counterfoil.webhooks.reach import Reach
from counterfoil.webhooks.records import Tally, WebhookRecord
from counterfoil.webhooks.roster import read_roster, roster_changed
from counterfoil.webhooks.signing import new_secret
from counterfoil.webhooks.views import Webhook, WebhookDeleted, WebhookList, WebhookWithSecret

MAX_PER_AGENT = 50
MAX_PER_WORKSPACE = 500


class WebhookIn(Body):
    webhook_url: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] = Field(
        description="A public https URL. It is never shown again."
    )
    name: Remark = None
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
def create_webhook(services: Services, caller: Caller, request: WebhookIn) -> WebhookWithSecret:
    agent, pattern = owning_agent(caller), request.pattern.resolved(caller)
    caller.readable([pattern.namespace_id] if pattern.namespace_id else None, pattern.scope)
    host = _checked_host(services, request.webhook_url)

    def attempt() -> WebhookWithSecret:
        webhook = WebhookRecord(
            id=ordered_id(),
            workspace_id=caller.workspace.id,
            agent_id=agent.id,
            user_id=caller.user_id,
            key_id=caller.key.id if caller.key else None,
            name=request.name,
            url=request.webhook_url,
            host=host,
            pattern=pattern,
            events=request.event_types,
            secret=new_secret(),
            created_at=services.now(),
        )
        writes: list[Write] = [webhook.create(), _tallied(services, webhook, 1)]
        receipt = commit_change(services, caller, "webhook.create", webhook, writes, events=webhook.events)
        return WebhookWithSecret(**dict(webhook), silenced=None, receipt_id=receipt.id)

    return retrying(attempt)


@store_outages()
def list_webhooks(services: Services, caller: Caller) -> WebhookList:
    agent_id = whose_webhooks(caller)
    every = read_roster(services.table, caller.workspace.id).webhooks
    webhooks = [each for each in every if agent_id in (None, each.agent_id)]
    reach = Reach(services.table, caller.workspace.id, webhooks)
    theirs = [each for each in webhooks if is_theirs(caller, each, reach)]
    return WebhookList(data=[Webhook(**dict(each), silenced=reach.silence(each)) for each in theirs])


@store_outages()
def get_webhook(services: Services, caller: Caller, webhook_id: str) -> Webhook:
    webhook = own_webhook(services, caller, webhook_id).record
    return Webhook(**dict(webhook), silenced=Reach(services.table, webhook.workspace_id, [webhook]).silence(webhook))


@store_outages()
def delete_webhook(services: Services, caller: Caller, webhook_id: str) -> WebhookDeleted:
    def attempt() -> WebhookDeleted:
        found = own_webhook(services, caller, webhook_id)
        webhook = found.record
        clear_up = wake_now(webhook.workspace_id, webhook.id, services.now())
        writes: list[Write] = [found.delete(), _tallied(services, webhook, -1), clear_up]
        receipt = commit_change(services, caller, "webhook.delete", webhook, writes)
        return WebhookDeleted(id=webhook.id, receipt_id=receipt.id)

    return retrying(attempt)


def commit_change(
    services: Services, caller: Caller, action: str, webhook: WebhookRecord, writes: list[Write], **facts: Any
) -> Receipt:
    namespace_ids = [webhook.pattern.namespace_id] if webhook.pattern.namespace_id else []
    receipt = new_receipt(
        action, webhook.workspace_id, caller.provenance, services.now(), namespace_ids, webhook_id=webhook.id, **facts
    )
    commit_recorded(services, [*writes, roster_changed(webhook.workspace_id), *receipt.writes()])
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
