"""Background work. Each module here does the tasks of one kind, which is its name, and declares a `WORKER`.

Both homes find the modules by themselves, so a new kind of task needs no wiring.
"""

import pkgutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module

from counterfoil.errors import CounterfoilError
from counterfoil.grouping import grouped
from counterfoil.logs import logger
from counterfoil.services import Services
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups


def one_by_one(tasks: Sequence[Task]) -> Iterable[Sequence[Task]]:
    return ([task] for task in tasks)


def all_together(tasks: Sequence[Task]) -> Iterable[Sequence[Task]]:
    return [tasks]


def by_workspace(tasks: Sequence[Task]) -> Iterable[Sequence[Task]]:
    """Each in the order of its tasks' ids, which is the order in which receipts enter a log."""
    return grouped(sorted(tasks, key=lambda task: task.id), lambda task: task.workspace_id).values()


@dataclass(frozen=True)
class Worker:
    run: Callable[[Services, Sequence[Task]], None]
    """Finishes or postpones each task, in the transaction that holds its result. It may be given a task twice, or one
    that is finished already. A task that it leaves in place is run again."""
    batches: Callable[[Sequence[Task]], Iterable[Sequence[Task]]] = one_by_one
    threads: int = 1
    """How many batches one machine runs at once."""
    rest_seconds: float = 0
    """How long one machine lets tasks gather after a batch that emptied the queue."""
    rest_per_second_worked: float = 0
    """Lengthens that rest, up to half a minute, for work that holds other work up."""
    least_batch_to_rest: int = 1

    def attempt(self, services: Services, tasks: Sequence[Task]) -> None:
        """Runs a batch. If that fails, whatever is left of it is tried again later."""
        try:
            self.run(services, tasks)
        except Exception as error:
            ids = {"kind": tasks[0].kind, "task_ids": [task.id for task in tasks]}
            if isinstance(error, CounterfoilError):
                logger.warning("Tasks put off", reason=error.code, extra=ids)
            else:
                logger.exception("Tasks failed", extra=ids)
            commit_groups(services.table, [task.back_off(services.now()) for task in tasks])


def kinds() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def worker_for(kind: str) -> Worker:
    worker: Worker = import_module(f"{__name__}.{kind}").WORKER
    return worker
