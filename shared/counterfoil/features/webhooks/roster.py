"""A workspace's webhooks, parsed and indexed, and kept in memory while the table says that none has changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from counterfoil.domain.filters import AnyOf
from counterfoil.domain.identity import workspace_partition
from counterfoil.domain.patterns import Matcher, PatternSubject
from counterfoil.features.webhooks.records import WEBHOOK_PREFIX, WebhookRecord
from counterfoil.ports.table import Add, Key, Table
from counterfoil.storage.repository import scan_partition

_EVERY_MEMORY = "any"


class Roster:
    """Each webhook is filed under a mark that any match must bear, so a memory meets few that it cannot match."""

    def __init__(self, webhooks: Sequence[WebhookRecord]) -> None:
        self.webhooks = webhooks
        self.event_types = {event_type for webhook in webhooks for event_type in webhook.events}
        self.reads_text = any(webhook.pattern.q for webhook in webhooks)

    def matching(self, candidate: PatternSubject) -> list[WebhookRecord]:
        marks = {_EVERY_MEMORY, candidate.namespace_id, *candidate.tags}
        if self.reads_text:
            marks.update(candidate.spaced_terms.split())
        places = {place for mark in self._filed.keys() & marks for place in self._filed[mark]}
        return [self.webhooks[place] for place in places if self._matchers[place].matches(candidate)]

    @cached_property
    def _matchers(self) -> list[Matcher]:
        return [webhook.pattern.matcher(webhook.workspace_id) for webhook in self.webhooks]

    @cached_property
    def _filed(self) -> dict[str, list[int]]:
        choices = [list(_necessary_marks(matcher)) for matcher in self._matchers]
        wanted_by = Counter(marks for its_choices in choices for marks in its_choices)
        filed = defaultdict(list)
        for place, its_choices in enumerate(choices):
            for mark in min(its_choices, key=wanted_by.__getitem__, default={_EVERY_MEMORY}):
                filed[mark].append(place)
        return dict(filed)


def _necessary_marks(matcher: Matcher) -> Iterator[frozenset[str]]:
    """Sets of tags, words or namespace ids. A memory that matches has something from each."""
    yield from (clause.tags for clause in matcher.clauses if isinstance(clause, AnyOf))
    if matcher.words:
        needed = [[each for each in phrases if not each.excluded] for phrases in matcher.words.alternatives]
        if all(needed):
            yield frozenset(phrases[0].terms[0] for phrases in needed)
    if matcher.namespace_id:
        yield frozenset([matcher.namespace_id])


def roster_changed(workspace_id: str) -> Add:
    """Belongs in every transaction that writes a webhook."""
    return Add(_edition_key(workspace_id), {"edition": 1})


def read_roster(table: Table, workspace_id: str) -> Roster:
    edition = table.get(_edition_key(workspace_id))
    return _read(table, workspace_id, edition.counts["edition"]) if edition else Roster([])  # type: ignore[arg-type]


def _edition_key(workspace_id: str) -> Key:
    return Key(workspace_partition(workspace_id), "webhook-edition")


@lru_cache(maxsize=64)
def _read(table: Table, workspace_id: str, _edition: int) -> Roster:
    items = scan_partition(table, workspace_partition(workspace_id), prefix=WEBHOOK_PREFIX, step=1000)
    return Roster([WebhookRecord.of(item) for item in items])
