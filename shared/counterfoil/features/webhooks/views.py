"""A webhook as the API shows it. No view has its URL, whose path may be a secret."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer

from counterfoil.domain.events import EventType
from counterfoil.domain.patterns import Pattern
from counterfoil.domain.schemas import Page, ResponseBody
from counterfoil.features.webhooks.reach import Silence


class Webhook(ResponseBody):
    id: str
    name: str | None
    host: str
    pattern: Annotated[Pattern, PlainSerializer(Pattern.as_given)]
    events: list[EventType]
    agent_id: str
    key_id: str | None = Field(description="It hears what this key can read. Null: what the member `user_id` can.")
    user_id: str
    silenced: Silence | None = Field(description="Why it hears nothing now. Null while it works.")
    previous_secret_expires_at: datetime | None = Field(description="When the last rotation's overlap ends.")
    created_at: datetime


class WebhookChanged(Webhook):
    receipt_id: str


class WebhookWithSecret(WebhookChanged):
    secret: str = Field(description="Shown only this once.")


class WebhookList(Page[Webhook]):
    pass


class WebhookDeleted(ResponseBody):
    id: str
    deleted: Literal[True] = True
    receipt_id: str
