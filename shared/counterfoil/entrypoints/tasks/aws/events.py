"""Publishes `event` tasks on EventBridge."""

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
from counterfoil.storage.unit_of_work import commit_groups

_ENTRIES_PER_CALL = 10


def publish(backend: AwsBackend, bus: str, tasks: Sequence[Task]) -> None:
    """Finishes the tasks whose events the bus took, and raises if there are others."""
    taken: list[Task] = []
    try:
        for some in chunks(tasks, _ENTRIES_PER_CALL):
            with outage_as("bus_unavailable", "EventBridge"):
                answer = backend.client("events").put_events(Entries=[_entry(bus, task.as_event()) for task in some])
            taken += [task for task, entry in zip(some, answer["Entries"], strict=True) if not entry.get("ErrorCode")]
            if failed := answer["FailedEntryCount"]:
                raise Unavailable("bus_unavailable", f"EventBridge did not take {failed} events.")
    finally:
        commit_groups(backend.table, [[task.finish()] for task in taken])


def _entry(bus: str, event: Event) -> dict[str, object]:
    return {
        "EventBusName": bus,
        "Source": BUS_SOURCE,
        "DetailType": event.type,
        "Time": event.timestamp,
        "Detail": event.model_dump_json(),
    }


def match_messages(services: Services, bodies: Mapping[str, str]) -> list[str]:
    """Returns the ids of the messages that failed, so that one bad event takes no others to the dead-letter queue."""
    try:
        match_events(services, [Event.model_validate(json.loads(body)["detail"]) for body in bodies.values()])
    except Exception as error:
        if len(bodies) > 1:
            return [each for each, body in bodies.items() if match_messages(services, {each: body})]
        # Anyone who may write to the bus can have sent it, so what it holds stays out of the log.
        logger.warning("An event was not matched", message_ids=list(bodies), reason=type(error).__name__)
        return list(bodies)
    return []
