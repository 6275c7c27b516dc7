"""Match events to webhooks. An event may arrive any number of times, and makes one delivery for each webhook."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from counterfoil.common.iterables import group_by
from counterfoil.domain.events import Event, scope_digest
from counterfoil.domain.filters import AnyOf
from counterfoil.domain.identity import AgentRecord
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.patterns import Matcher, Pattern, PatternSubject
from counterfoil.features.context import Services
from counterfoil.features.webhooks.access import WebhookAccess, event_memories, event_namespace
from counterfoil.ports.table import Write
from counterfoil.storage.deliveries import DeliveryRecord, wake_now
from counterfoil.storage.outbox import Task
from counterfoil.storage.store import Store
from counterfoil.storage.webhooks import WebhookRecord

_MATCH_ALL = "any"
_SKIPPED_AFTER_ERASURE = ("memory.admitted", "memory.updated", "ingest.failed")


class WebhookIndex:
    """A workspace's webhooks, each indexed by a token that any match must have, so a memory is tried against few."""

    def __init__(self, webhooks: Sequence[WebhookRecord]) -> None:
        self.webhooks = webhooks
        self.event_types = {event_type for webhook in webhooks for event_type in webhook.events}
        self.reads_text = any(webhook.pattern.q for webhook in webhooks)

    def matching(self, subject: PatternSubject) -> list[WebhookRecord]:
        tokens = {_MATCH_ALL, subject.namespace_id, *subject.tags}
        if self.reads_text:
            tokens.update(subject.spaced_terms.split())
        positions = {position for token in self._by_token.keys() & tokens for position in self._by_token[token]}
        return [self.webhooks[position] for position in positions if self._matchers[position].matches(subject)]

    @cached_property
    def _matchers(self) -> list[Matcher]:
        return [webhook.pattern.matcher(webhook.workspace_id) for webhook in self.webhooks]

    @cached_property
    def _by_token(self) -> dict[str, list[int]]:
        """Index each webhook under the set of required tokens that the fewest others share."""
        required = [list(_required_tokens(matcher)) for matcher in self._matchers]
        popularity = Counter(tokens for choices in required for tokens in choices)
        by_token = defaultdict(list)
        for position, choices in enumerate(required):
            for token in min(choices, key=popularity.__getitem__, default={_MATCH_ALL}):
                by_token[token].append(position)
        return dict(by_token)


def load_index(store: Store, workspace_id: str) -> WebhookIndex:
    """Return a workspace's webhooks, from this process's cache while none has changed."""
    version = store.webhooks.version(workspace_id)
    return _cached_index(store, workspace_id, version) if version else WebhookIndex([])


def match_events(services: Services, events: Sequence[Event]) -> None:
    """Commit the deliveries that these events call for, unless they exist already."""
    for workspace_id, batch in group_by(events, lambda event: event.workspace_id).items():
        services.store.commit_each(_delivery_writes(services, workspace_id, batch))


def run_event_tasks(services: Services, tasks: Sequence[Task]) -> None:
    """Match the events of these tasks, and finish the tasks."""
    match_events(services, [task.as_event() for task in tasks])
    services.store.commit_each([task.finish()] for task in tasks)


@lru_cache(maxsize=64)
def _cached_index(store: Store, workspace_id: str, _version: int) -> WebhookIndex:
    return WebhookIndex(store.webhooks.all(workspace_id))


def _delivery_writes(services: Services, workspace_id: str, events: Sequence[Event]) -> Iterator[list[Write]]:
    index = load_index(services.store, workspace_id)
    wanted = [event for event in events if event.type in index.event_types]
    if not wanted:
        return
    memories = event_memories(services, workspace_id, wanted)
    pairs = [
        (event, webhook)
        for event in wanted
        for webhook in _matching_webhooks(services, index, event, memories.get(event.id))
        if event.type in webhook.events and webhook.created_at <= event.timestamp
    ]
    if not pairs:
        return
    access, now = WebhookAccess(services.store, workspace_id, (webhook for _, webhook in pairs)), services.now()
    for event, webhook in pairs:
        if access.may_receive(webhook, event_namespace(event, memories.get(event.id))):
            delivery = DeliveryRecord.for_event(event, webhook.id, now)
            yield [*services.store.deliveries.create(delivery), wake_now(workspace_id, webhook.id, now)]


def _matching_webhooks(
    services: Services, index: WebhookIndex, event: Event, memory: MemoryRecord | None
) -> list[WebhookRecord]:
    if memory:
        text = services.store.memories.text(memory) if index.reads_text else ""
        return index.matching(PatternSubject.of_memory(memory, text))
    if event.type in _SKIPPED_AFTER_ERASURE:
        return []
    return [hook for hook in index.webhooks if event.type in hook.events and _matches_ids(hook.pattern, event)]


def _matches_ids(pattern: Pattern, event: Event) -> bool:
    """Match an event that has no memory by its ids alone, ignoring `source`, `path`, `metadata` and `q`.

    A receiver that keeps copies is better told of an erasure too many than one too few.
    """
    workspace_id, agent = event.workspace_id, pattern.agent_id
    return (
        pattern.namespace_id in (None, event.namespace_id)
        and (pattern.scope is None or scope_digest(workspace_id, pattern.scope) == event.scope_digest)
        and not (pattern.unscoped and event.scope_digest)
        and (
            agent is None
            or event.type == "erasure.completed"  # it takes every agent's memories
            or event.data.get("agent_id") in (agent, AgentRecord.id_for(workspace_id, agent))
        )
    )


def _required_tokens(matcher: Matcher) -> Iterator[frozenset[str]]:
    """Yield sets of tags, words or namespace ids. A memory that matches has something from each."""
    yield from (clause.tags for clause in matcher.clauses if isinstance(clause, AnyOf))
    if matcher.words:
        needed = [[phrase for phrase in phrases if not phrase.excluded] for phrases in matcher.words.alternatives]
        if all(needed):
            yield frozenset(phrases[0].terms[0] for phrases in needed)
    if matcher.namespace_id:
        yield frozenset([matcher.namespace_id])
