"""Decide whether a model may send memories to a host: only if a person has allowed that host."""

from counterfoil.domain.ids import digest
from counterfoil.features.context import RequestContext
from counterfoil.features.governance.approvals import ApprovalRequest, require_approval
from counterfoil.ports.table import Write
from counterfoil.storage.webhooks import WebhookRecord


def allow_host(ctx: RequestContext, approval_id: str | None, webhook: WebhookRecord) -> list[Write]:
    """Return the writes that use up the approval for a new host. Raises `approval_required` without one.

    A host stays allowed while the workspace has a webhook to it that a person made or allowed.
    """
    others = ctx.store.webhooks.all(ctx.workspace_id)
    is_allowed = any(other.host == webhook.host and (other.host_allowed or not other.key_id) for other in others)
    if is_allowed and approval_id is None:
        return []
    pattern = webhook.pattern
    namespace_ids = [pattern.namespace_id] if pattern.namespace_id else ctx.principal.namespaces
    request = ApprovalRequest(
        "webhook.create",
        "Send memories to a new host",
        # The URL's path may be a secret.
        {
            "host": webhook.host,
            "url_digest": digest(webhook.url),
            "pattern": pattern.as_given(),
            "events": webhook.events,
        },
        scopes=[(namespace_id, pattern.scope) for namespace_id in namespace_ids],
        excerpt=webhook.host,
    )
    return require_approval(ctx, request, approval_id).writes
