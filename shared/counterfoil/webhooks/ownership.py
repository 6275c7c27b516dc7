"""Whose webhooks a caller may see and change."""

from collections.abc import Iterator
from contextlib import contextmanager

from counterfoil.access.callers import Caller
from counterfoil.access.records import Agent
from counterfoil.errors import Invalid, NotFound, Unavailable
from counterfoil.services import Services
from counterfoil.storage.records import Stored, load
from counterfoil.webhooks.reach import Reach
from counterfoil.webhooks.records import WebhookRecord

_HEADER = "x-agentics-agent"


def owning_agent(caller: Caller) -> Agent:
    if caller.agent is None:
        message = f"A webhook belongs to an agent. Send the agent's id or token in the `{_HEADER}` header."
        raise Invalid("agent_required", message, field=_HEADER)
    if caller.agent_source == "name":
        message = f"`{_HEADER}` is not the id or token of an agent here. Webhook routes take no agent's name."
        raise NotFound("agent_not_found", message, field=_HEADER)
    return caller.agent


def whose_webhooks(caller: Caller) -> str | None:
    """An agent's id, or None for every agent's: a signed-in admin need not name one."""
    if caller.agent is None and caller.key is None and caller.person.role in ("owner", "admin"):
        return None
    return owning_agent(caller).id


def is_theirs(caller: Caller, webhook: WebhookRecord, reach: Reach) -> bool:
    if whose_webhooks(caller) not in (None, webhook.agent_id):
        return False
    if caller.key is None or caller.key.id == webhook.key_id:
        return True
    # Any key can name any agent, so naming one must not open the webhooks of namespaces beyond the key.
    return any(namespace_id in caller.namespaces for namespace_id in reach.namespace_ids(webhook))


def own_webhook(services: Services, caller: Caller, webhook_id: str) -> Stored[WebhookRecord]:
    whose_webhooks(caller)
    found = load(services.table, WebhookRecord, WebhookRecord.key_for(caller.workspace.id, webhook_id))
    if found is None or not is_theirs(caller, found.record, Reach(services.table, caller.workspace.id, [found.record])):
        raise NotFound("webhook_not_found", "There is no webhook with that id, or it is another agent's.")
    return found


@contextmanager
def store_outages() -> Iterator[None]:
    """Webhook routes have one code for every outage."""
    try:
        yield
    except Unavailable as outage:
        raise Unavailable("memory_unavailable", outage.message) from outage
