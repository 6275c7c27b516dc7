"""Erase the usage reports about erased memories, since their `context` may quote them."""

from collections.abc import Iterable, Sequence

from counterfoil.common.iterables import chunks
from counterfoil.domain.drafts import USAGE
from counterfoil.domain.filters import AnyOf, Filter, equals, metadata_tag
from counterfoil.domain.memories import USED_MEMORY
from counterfoil.domain.principal import Provenance
from counterfoil.features.context import Services
from counterfoil.features.governance.approvals import withdraw_approvals
from counterfoil.features.memories.changes import plan_hard_delete
from counterfoil.ports.table import ConditionFailed
from counterfoil.storage.outbox import Task
from counterfoil.storage.unit_of_work import retried_on_conflict

_PAGE_SIZE = 500


def erased_job_ids(purges: Iterable[Task]) -> list[str]:
    """Return the ids by which reports name the memories of these purge tasks."""
    return [task.subject["job_id"] for task in purges if "job_id" in task.subject]


def find_usage_reports(services: Services, workspace_id: str, job_ids: Sequence[str]) -> list[str]:
    """List the ids of the memories that may be reports about these, in any scope and any lifecycle."""
    about = AnyOf(frozenset(metadata_tag(USED_MEMORY, job_id) for job_id in job_ids))
    namespace_ids = frozenset(services.store.namespaces.catalog(workspace_id))
    where = Filter(workspace_id, namespace_ids, (equals("memory_type", USAGE), about))
    # The pending index is read first, because a report leaves it only for the search index.
    memory_ids = [row.record.memory_id for row in services.store.pending_index.scan(workspace_id, step=1000)]
    before = None
    while namespace_ids and (page := services.listing.newest(where, None, before=before, limit=_PAGE_SIZE)):
        memory_ids += [entry.entry_id for entry in page]
        before = page[-1].position
    return memory_ids


@retried_on_conflict
def erase_usage_reports(
    services: Services, workspace_id: str, job_ids: Sequence[str], candidate_ids: Sequence[str]
) -> None:
    """Erase the candidates that are reports about these memories, and withdraw reports that await approval."""
    store, now = services.store, services.now()
    withdraw_approvals(services, workspace_id, memory_ids=job_ids)
    for memory_ids in chunks(dict.fromkeys(candidate_ids)):
        if store.commit_each(
            plan_hard_delete(store, row, Provenance(), now, cause="used_memory").writes
            for row in store.memories.get_many(workspace_id, memory_ids).values()
            if row.record.memory_type == USAGE and row.record.metadata.get(USED_MEMORY) in job_ids
        ):
            raise ConditionFailed([])
