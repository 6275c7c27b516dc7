"""A moving workspace's tasks wait outside the outbox, so that neither backend works on it while it is copied."""

from collections.abc import Collection
from contextlib import suppress

from counterfoil.common.iterables import chunks
from counterfoil.domain.identity import WorkspaceRecord
from counterfoil.ports.table import ConditionFailed, Delete, Expect, Key, Put, Table
from counterfoil.storage.outbox import TASK_KINDS, Task, tasks_of
from counterfoil.storage.repository import Stored, scan_partition
from counterfoil.storage.unit_of_work import commit_groups

_HELD_AT_ONCE = 25


def hold_tasks(table: Table, workspace: Stored[WorkspaceRecord]) -> int:
    """All but the sealer's, and only while the workspace stays as it was read. Returns how many there were."""
    tasks = list(tasks_of(table, workspace.record.id, *(kind for kind in TASK_KINDS if kind != "seal")))
    for some in chunks(tasks, _HELD_AT_ONCE):
        held = [Put(Key(_partition(t.workspace_id), f"{t.kind}#{t.key.sort}"), t.put().body) for t in some]
        with suppress(ConditionFailed):  # A worker got to one of them first. The next pass takes the others.
            table.transact([workspace.unchanged(), *(task.finish() for task in some), *held])
    return len(tasks)


def release_tasks(table: Table, workspace_id: str, only: Collection[str] | None = None) -> None:
    held = ((item.key, Task.of(item)) for item in scan_partition(table, _partition(workspace_id)))
    commit_groups(
        table, [[Delete(key, Expect.PRESENT), task.put()] for key, task in held if only is None or task.kind in only]
    )


def _partition(workspace_id: str) -> str:
    return f"held-tasks#{workspace_id}"
