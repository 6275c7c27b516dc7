"""Hands the bus's events to the webhook matcher. Unlike a task's message, each is the only copy of its event."""

import json
from collections.abc import Mapping

from counterfoil.events import Event
from counterfoil.logs import logger
from counterfoil.services import Services
from counterfoil.webhooks.matching import match


def match_messages(services: Services, bodies: Mapping[str, str]) -> list[str]:
    """Returns the ids of the messages that failed, so that one bad event takes no others to the dead-letter queue."""
    try:
        match(services, [Event.model_validate(json.loads(body)["detail"]) for body in bodies.values()])
    except Exception as error:
        if len(bodies) > 1:
            return [each for each, body in bodies.items() if match_messages(services, {each: body})]
        # Anyone who may write to the bus can have sent it, so what it holds stays out of the log.
        logger.warning("An event was not matched", message_ids=list(bodies), reason=type(error).__name__)
        return list(bodies)
    return []
