"""Announces a reminder when it falls due, unless it has been completed, moved or forgotten."""

from collections.abc import Sequence

from counterfoil.events import announce_memory
from counterfoil.memories.due_times import awaited_time
from counterfoil.memories.store import load_memory
from counterfoil.services import Services
from counterfoil.storage.items import Write
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups
from counterfoil.workers import Worker, all_together


def run(services: Services, tasks: Sequence[Task]) -> None:
    commit_groups(services.table, [_ending(services, task) for task in tasks if task.due_at <= services.now()])


def _ending(services: Services, task: Task) -> list[Write]:
    found = load_memory(services.table, task.workspace_id, task.subject["memory_id"])
    due_at = awaited_time(found.record) if found and found.record.is_live(services.now()) else None
    if found is None or due_at is None or due_at.isoformat() != task.subject["due"]:
        return [task.finish()]
    event = announce_memory("reminder.due", found.record, services.now(), reminder_id=found.record.id)
    return [task.finish(), found.unchanged(), event]


WORKER = Worker(run, all_together)
