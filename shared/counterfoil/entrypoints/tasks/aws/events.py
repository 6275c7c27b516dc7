"""Publish `event` tasks on EventBridge, and match the events that come back to webhooks."""

import json
from collections.abc import Mapping, Sequence

from counterfoil.adapters.aws.backend import AwsBackend
from counterfoil.adapters.aws.outages import outage_as
from counterfoil.common.iterables import chunks
from counterfoil.common.observability import logger
from counterfoil.domain.errors import Unavailable
from counterfoil.domain.events import BUS_SOURCE, Event
from counterfoil.features.context import Services
from counterfoil.features.webhooks.matching import match_events
from counterfoil.storage.outbox import Task

_ENTRIES_PER_CALL = 10


def publish(backend: AwsBackend, bus: str, tasks: Sequence[Task]) -> None:
    """Publish events and finish their tasks. Raises if the bus rejected any, whose tasks stay."""
    published: list[Task] = []
    try:
        for chunk in chunks(tasks, _ENTRIES_PER_CALL):
            with outage_as("bus_unavailable", "EventBridge"):
                response = backend.client("events").put_events(Entries=[_entry(bus, task.as_event()) for task in chunk])
            outcomes = zip(chunk, response["Entries"], strict=True)
            published += [task for task, entry in outcomes if not entry.get("ErrorCode")]
            if failed := response["FailedEntryCount"]:
                raise Unavailable("bus_unavailable", f"EventBridge did not take {failed} events.")
    finally:
        backend.store.commit_each([[task.finish()] for task in published])


def _entry(bus: str, event: Event) -> dict[str, object]:
    return {
        "EventBusName": bus,
        "Source": BUS_SOURCE,
        "DetailType": event.type,
        "Time": event.timestamp,
        "Detail": event.model_dump_json(),
    }


def match_messages(services: Services, bodies: Mapping[str, str]) -> list[str]:
    """Match events to webhooks, and return the ids of failed messages, so that one bad event fails no others."""
    try:
        match_events(services, [Event.model_validate(json.loads(body)["detail"]) for body in bodies.values()])
    except Exception as error:
        if len(bodies) > 1:
            return [message_id for message_id, body in bodies.items() if match_messages(services, {message_id: body})]
        # Anyone who may write to the bus can have sent it, so what it holds stays out of the log.
        logger.warning("An event was not matched", message_ids=list(bodies), reason=type(error).__name__)
        return list(bodies)
    return []
