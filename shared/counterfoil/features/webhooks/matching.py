"""From events to deliveries. An event may come any number of times, and makes one delivery for each webhook."""

from collections.abc import Iterator, Sequence

from counterfoil.common.iterables import group_by
from counterfoil.domain.events import Event, scope_digest
from counterfoil.domain.identity import AgentRecord
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.patterns import Pattern, PatternSubject
from counterfoil.features.context import Services
from counterfoil.features.webhooks.deliveries import DeliveryRecord, wake_now, with_copy
from counterfoil.features.webhooks.reach import Reach
from counterfoil.features.webhooks.records import WebhookRecord
from counterfoil.features.webhooks.roster import Roster, read_roster
from counterfoil.features.webhooks.subjects import memories_of, namespace_of
from counterfoil.ports.table import Write
from counterfoil.storage.outbox import Task
from counterfoil.storage.unit_of_work import commit_groups

_POINTLESS_ONCE_ERASED = ("memory.admitted", "memory.updated", "ingest.failed")


def match(services: Services, events: Sequence[Event]) -> None:
    """Commits the deliveries that these events call for, and that do not stand already."""
    for workspace_id, its_events in group_by(events, lambda event: event.workspace_id).items():
        commit_groups(services.table, _deliveries(services, workspace_id, its_events))


def _deliveries(services: Services, workspace_id: str, events: Sequence[Event]) -> Iterator[list[Write]]:
    roster = read_roster(services.table, workspace_id)
    wanted = [event for event in events if event.type in roster.event_types]
    if not wanted:
        return
    memories = memories_of(services, workspace_id, wanted)
    pairs = [
        (event, webhook)
        for event in wanted
        for webhook in _interested(services, roster, event, memories.get(event.id))
        if event.type in webhook.events and webhook.created_at <= event.timestamp
    ]
    if not pairs:
        return
    reach, now = Reach(services.table, workspace_id, (webhook for _, webhook in pairs)), services.now()
    for event, webhook in pairs:
        if reach.covers(webhook, namespace_of(event, memories.get(event.id))):
            delivery = DeliveryRecord.first(event, webhook.id, now)
            yield [*with_copy(delivery.create(), None, delivery), wake_now(workspace_id, webhook.id, now)]


def _interested(services: Services, roster: Roster, event: Event, memory: MemoryRecord | None) -> list[WebhookRecord]:
    if memory:
        return roster.matching(
            PatternSubject.of_memory(memory, services.store.memories.text(memory) if roster.reads_text else "")
        )
    if event.type in _POINTLESS_ONCE_ERASED:
        return []
    return [each for each in roster.webhooks if event.type in each.events and _fits_ids(each.pattern, event)]


def _fits_ids(pattern: Pattern, event: Event) -> bool:
    """With no memory to look at, `source`, `path`, `metadata` and `q` are passed over.

    A receiver that keeps copies is better told of an erasure too many than one too few.
    """
    workspace_id, agent = event.workspace_id, pattern.agent_id
    return (
        pattern.namespace_id in (None, event.namespace_id)
        and (pattern.scope is None or scope_digest(workspace_id, pattern.scope) == event.scope_digest)
        and (
            agent is None
            or event.type == "erasure.completed"  # it takes every agent's memories
            or event.data.get("agent_id") in (agent, AgentRecord.id_for(workspace_id, agent))
        )
    )


def run_event_tasks(services: Services, tasks: Sequence[Task]) -> None:
    match(services, [task.as_event() for task in tasks])
    commit_groups(services.table, [[task.finish()] for task in tasks])
