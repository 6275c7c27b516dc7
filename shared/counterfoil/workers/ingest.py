"""Takes memories through every ingest stage in one go. On AWS, Step Functions runs the same stages as states."""

from collections.abc import Sequence

from counterfoil.errors import CounterfoilError, Unavailable
from counterfoil.ingest.jobs import Stage
from counterfoil.ingest.pipeline import Ingest, batches
from counterfoil.logs import logger
from counterfoil.services import Services
from counterfoil.storage.tasks import Task
from counterfoil.workers import Worker


def run(services: Services, tasks: Sequence[Task]) -> None:
    ingest = Ingest(services, tasks)
    stage: Stage
    try:
        ingest.enter(stage := "extracting")
        ingest.extract()
        ingest.enter(stage := "chunking")
        ingest.chunk()
        ingest.enter(stage := "embedding")
        ingest.reuse_vectors()
        while ingest.embed_some():
            pass
        ingest.enter(stage := "indexing")
        ingest.index()
        ingest.finish()
    except Exception as error:
        if len(tasks) > 1 and (stage == "extracting" or not isinstance(error, Unavailable)):
            # One bad memory must not fail the others of its batch.
            for task in tasks:
                run(services, [task])
        elif isinstance(error, CounterfoilError):
            logger.warning("Ingest failed", stage=stage, reason=error.code, task_ids=[task.id for task in tasks])
            ingest.fail(stage, error.message)
        else:
            logger.exception("Ingest failed", stage=stage, task_ids=[task.id for task in tasks])
            ingest.fail(stage, f"An internal error ({type(error).__name__}). The server's log has the details.")


# Two for one workspace, so that a long document does not hold up short memories, and one kept for the others.
# A memory costs a third as much in a batch, so a stream of them gathers. Without a stream, none waits.
WORKER = Worker(run, batches, threads=3, rest_seconds=0.15, least_batch_to_rest=2)
