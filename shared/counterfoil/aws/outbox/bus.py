"""Publishes `event` tasks on EventBridge."""

from collections.abc import Sequence

from counterfoil.aws.home import AwsHome
from counterfoil.aws.outages import outage_as
from counterfoil.errors import Unavailable
from counterfoil.events import BUS_SOURCE, Event
from counterfoil.grouping import chunks
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups

_ENTRIES_PER_CALL = 10


def publish(home: AwsHome, bus: str, tasks: Sequence[Task]) -> None:
    """Finishes the tasks whose events the bus took, and raises if there are others."""
    taken: list[Task] = []
    try:
        for some in chunks(tasks, _ENTRIES_PER_CALL):
            with outage_as("bus_unavailable", "EventBridge"):
                answer = home.client("events").put_events(Entries=[_entry(bus, Event.of(task)) for task in some])
            taken += [task for task, entry in zip(some, answer["Entries"], strict=True) if not entry.get("ErrorCode")]
            if failed := answer["FailedEntryCount"]:
                raise Unavailable("bus_unavailable", f"EventBridge did not take {failed} events.")
    finally:
        commit_groups(home.table, [[task.finish()] for task in taken])


def _entry(bus: str, event: Event) -> dict[str, object]:
    return {
        "EventBusName": bus,
        "Source": BUS_SOURCE,
        "DetailType": event.type,
        "Time": event.timestamp,
        "Detail": event.model_dump_json(),
    }
