"""A moving workspace's tasks wait outside the outbox, so that neither home works on it while it is copied."""

from collections.abc import Collection
from contextlib import suppress

from counterfoil.access.records import Workspace
from counterfoil.grouping import chunks
from counterfoil.ports import Table
from counterfoil.storage.items import ConditionFailed, Delete, Expect, Key, Put
from counterfoil.storage.records import Stored, walk
from counterfoil.storage.tasks import Task, tasks_of
from counterfoil.storage.transactions import commit_groups
from counterfoil.workers import kinds

_HELD_AT_ONCE = 25


def hold_tasks(table: Table, workspace: Stored[Workspace]) -> int:
    """All but the sealer's, and only while the workspace stays as it was read. Returns how many there were."""
    tasks = list(tasks_of(table, workspace.record.id, *(kind for kind in kinds() if kind != "seal")))
    for some in chunks(tasks, _HELD_AT_ONCE):
        held = [Put(Key(_partition(t.workspace_id), f"{t.kind}#{t.key.sort}"), t.put().body) for t in some]
        with suppress(ConditionFailed):  # A worker got to one of them first. The next pass takes the others.
            table.transact([workspace.unchanged(), *(task.finish() for task in some), *held])
    return len(tasks)


def release_tasks(table: Table, workspace_id: str, only: Collection[str] | None = None) -> None:
    held = ((item.key, Task.of(item)) for item in walk(table, _partition(workspace_id)))
    commit_groups(
        table, [[Delete(key, Expect.PRESENT), task.put()] for key, task in held if only is None or task.kind in only]
    )


def _partition(workspace_id: str) -> str:
    return f"held-tasks#{workspace_id}"
