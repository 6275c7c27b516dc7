"""Whose webhooks a caller may see and change."""

from collections.abc import Iterator
from contextlib import contextmanager

from counterfoil.domain.errors import Invalid, NotFound, Unavailable
from counterfoil.domain.identity import AgentRecord
from counterfoil.domain.principal import Principal
from counterfoil.features.context import RequestContext
from counterfoil.features.webhooks.reach import Reach
from counterfoil.features.webhooks.records import WebhookRecord
from counterfoil.storage.repository import Stored, load

_HEADER = "x-agentics-agent"


def owning_agent(principal: Principal) -> AgentRecord:
    if principal.agent is None:
        message = f"A webhook belongs to an agent. Send the agent's id or token in the `{_HEADER}` header."
        raise Invalid("agent_required", message, field=_HEADER)
    if principal.agent_source == "name":
        message = f"`{_HEADER}` is not the id or token of an agent here. Webhook routes take no agent's name."
        raise NotFound("agent_not_found", message, field=_HEADER)
    return principal.agent


def whose_webhooks(principal: Principal) -> str | None:
    """An agent's id, or None for every agent's: a signed-in admin need not name one."""
    if principal.agent is None and principal.key is None and principal.person.role in ("owner", "admin"):
        return None
    return owning_agent(principal).id


def is_theirs(principal: Principal, webhook: WebhookRecord, reach: Reach) -> bool:
    if whose_webhooks(principal) not in (None, webhook.agent_id):
        return False
    if principal.key is None or principal.key.id == webhook.key_id:
        return True
    # Any key can name any agent, so naming one must not open the webhooks of namespaces beyond the key.
    return any(namespace_id in principal.namespaces for namespace_id in reach.namespace_ids(webhook))


def own_webhook(ctx: RequestContext, webhook_id: str) -> Stored[WebhookRecord]:
    whose_webhooks(ctx.principal)
    found = load(ctx.services.table, WebhookRecord, WebhookRecord.key_for(ctx.workspace_id, webhook_id))
    if found is None or not is_theirs(
        ctx.principal, found.record, Reach(ctx.services.table, ctx.workspace_id, [found.record])
    ):
        raise NotFound("webhook_not_found", "There is no webhook with that id, or it is another agent's.")
    return found


@contextmanager
def store_outages() -> Iterator[None]:
    """Webhook routes have one code for every outage."""
    try:
        yield
    except Unavailable as outage:
        raise Unavailable("memory_unavailable", outage.message) from outage
