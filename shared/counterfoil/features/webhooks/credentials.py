"""Changing the secret that a webhook signs with, and the key that it reads with."""

from datetime import timedelta

from pydantic import Field

from counterfoil.domain.errors import NotFound
from counterfoil.domain.identity import ApiKeyRecord
from counterfoil.domain.schemas import Label, RequestBody, invalid_field
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.webhooks.ownership import own_webhook, store_outages
from counterfoil.features.webhooks.reach import Reach
from counterfoil.features.webhooks.records import WebhookRecord
from counterfoil.features.webhooks.signing import new_secret
from counterfoil.features.webhooks.subscriptions import commit_change
from counterfoil.features.webhooks.views import WebhookChanged, WebhookWithSecret
from counterfoil.storage.repository import load
from counterfoil.storage.unit_of_work import retry_on_conflict

_DAY = 24 * 3600


class RotationIn(RequestBody):
    overlap_seconds: int = Field(
        default=_DAY, ge=0, le=7 * _DAY, description="How long the old secret signs too. Send 0 if it has leaked."
    )


class RebindingIn(RequestBody):
    key_id: Label


@store_outages()
def rotate_secret(ctx: RequestContext, webhook_id: str, request: RotationIn) -> WebhookWithSecret:
    def attempt() -> WebhookWithSecret:
        found, overlap = own_webhook(ctx, webhook_id), request.overlap_seconds
        webhook = found.record.changed(
            secret=new_secret(),
            previous_secret=found.record.secret if overlap else None,
            previous_secret_expires_at=ctx.now() + timedelta(seconds=overlap),
        )
        silenced = Reach(ctx.services.table, webhook.workspace_id, [webhook]).silence(webhook)
        receipt = commit_change(ctx, "webhook.rotate", webhook, [found.replace(webhook)], overlap_seconds=overlap)
        return WebhookWithSecret(**dict(webhook), silenced=silenced, receipt_id=receipt.id)

    return retry_on_conflict(attempt)


@store_outages()
def rebind(ctx: RequestContext, webhook_id: str, request: RebindingIn) -> WebhookChanged:
    def attempt() -> WebhookChanged:
        found = own_webhook(ctx, webhook_id)
        key = _key_for(ctx.services, found.record, request.key_id)
        webhook = found.record.changed(key_id=key.id, user_id=key.created_by)
        reach = Reach(ctx.services.table, webhook.workspace_id, [webhook])
        silenced = reach.silence(webhook)
        if not silenced and not any(reach.covers(webhook, each) for each in reach.namespace_ids(webhook)):
            raise invalid_field("key_id", "this key can read nothing that the webhook's pattern covers")
        receipt = commit_change(ctx, "webhook.rebind", webhook, [found.replace(webhook)], key_id=key.id)
        return WebhookChanged(**dict(webhook), silenced=silenced, receipt_id=receipt.id)

    return retry_on_conflict(attempt)


def _key_for(services: Services, webhook: WebhookRecord, key_id: str) -> ApiKeyRecord:
    key = load(services.table, ApiKeyRecord, ApiKeyRecord.key_for(webhook.workspace_id, key_id))
    if key is None or key.record.revoked_at:
        raise NotFound("key_not_found", "There is no key with that id, or it has been revoked.", field="key_id")
    return key.record
