"""Changing the secret that a webhook signs with, and the key that it reads with."""

from datetime import timedelta

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.access.records import ApiKey
from counterfoil.errors import NotFound
from counterfoil.services import Services
from counterfoil.shapes import Body, Label, invalid_field
from counterfoil.storage.records import load
from counterfoil.storage.transactions import retrying
from counterfoil.webhooks.ownership import own_webhook, store_outages
from counterfoil.webhooks.reach import Reach
from counterfoil.webhooks.records import WebhookRecord
from counterfoil.webhooks.signing import new_secret
from counterfoil.webhooks.subscriptions import commit_change
from counterfoil.webhooks.views import WebhookChanged, WebhookWithSecret

_DAY = 24 * 3600


class RotationIn(Body):
    overlap_seconds: int = Field(
        default=_DAY, ge=0, le=7 * _DAY, description="How long the old secret signs too. Send 0 if it has leaked."
    )


class RebindingIn(Body):
    key_id: Label


@store_outages()
def rotate_secret(services: Services, caller: Caller, webhook_id: str, request: RotationIn) -> WebhookWithSecret:
    def attempt() -> WebhookWithSecret:
        found, overlap = own_webhook(services, caller, webhook_id), request.overlap_seconds
        webhook = found.record.changed(
            secret=new_secret(),
            previous_secret=found.record.secret if overlap else None,
            previous_secret_expires_at=services.now() + timedelta(seconds=overlap),
        )
        silenced = Reach(services.table, webhook.workspace_id, [webhook]).silence(webhook)
        receipt = commit_change(
            services, caller, "webhook.rotate", webhook, [found.replace(webhook)], overlap_seconds=overlap
        )
        return WebhookWithSecret(**dict(webhook), silenced=silenced, receipt_id=receipt.id)

    return retrying(attempt)


@store_outages()
def rebind(services: Services, caller: Caller, webhook_id: str, request: RebindingIn) -> WebhookChanged:
    def attempt() -> WebhookChanged:
        found = own_webhook(services, caller, webhook_id)
        key = _key_for(services, found.record, request.key_id)
        webhook = found.record.changed(key_id=key.id, user_id=key.created_by)
        reach = Reach(services.table, webhook.workspace_id, [webhook])
        silenced = reach.silence(webhook)
        if not silenced and not any(reach.covers(webhook, each) for each in reach.namespace_ids(webhook)):
            raise invalid_field("key_id", "this key can read nothing that the webhook's pattern covers")
        receipt = commit_change(services, caller, "webhook.rebind", webhook, [found.replace(webhook)], key_id=key.id)
        return WebhookChanged(**dict(webhook), silenced=silenced, receipt_id=receipt.id)

    return retrying(attempt)


def _key_for(services: Services, webhook: WebhookRecord, key_id: str) -> ApiKey:
    key = load(services.table, ApiKey, ApiKey.key_for(webhook.workspace_id, key_id))
    if key is None or key.record.revoked_at:
        raise NotFound("key_not_found", "There is no key with that id, or it has been revoked.", field="key_id")
    return key.record
