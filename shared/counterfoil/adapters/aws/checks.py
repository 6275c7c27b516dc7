"""The checks of `counterfoil doctor --stack`. Each returns what it saw, or raises an error that names the fix."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from counterfoil.adapters.aws.outages import outage_as
from counterfoil.adapters.aws.stacks import DeployedStack
from counterfoil.domain.errors import Unavailable
from counterfoil.features.ingest.rebuild import unfinished_rebuild
from counterfoil.storage.outbox import TASK_KINDS

_OVERDUE = timedelta(minutes=10)
_DEAD_LETTERS = "DeadLetters"


def checks_of(stack: DeployedStack) -> dict[str, Callable[[], str]]:
    """Return a stack's checks by name."""
    return {check.__name__.strip("_"): partial(check, stack) for check in (_model, _quota, _index, _queues, _tasks)}


def _model(stack: DeployedStack) -> str:
    stack.operate("check_model")
    return f"{stack.backend.settings.bedrock_model} answers the stack's role."


def _quota(stack: DeployedStack) -> str:
    stack.operate("check_quota")
    return "Bedrock took a burst of calls."


def _index(stack: DeployedStack) -> str:
    try:
        stack.operate("check_index")
    except Unavailable as outage:
        if outage.code not in ("index_unavailable", "index_waking"):
            raise
        fix = f"Check that {stack.backend.settings.opensearch_url} is active, and that its network policy is public."
        raise Unavailable(outage.code, f"{outage.message} {fix}") from None
    if unfinished_rebuild(stack.backend):
        message = f"A rebuild of the index is unfinished. Run `counterfoil reindex --stack {stack.name}`."
        raise Unavailable("index_rebuilding", message)
    return f"{stack.backend.index.name} can be searched."


def _queues(stack: DeployedStack) -> str:
    sqs, size = stack.backend.client("sqs"), "ApproximateNumberOfMessages"
    urls = [url for name, url in stack.outputs.items() if name.endswith(_DEAD_LETTERS)]
    with outage_as("queue_unavailable", "SQS"):
        sizes = {url: sqs.get_queue_attributes(QueueUrl=url, AttributeNames=[size])["Attributes"][size] for url in urls}
    if held := [f"{url} holds {count}." for url, count in sizes.items() if int(count)]:
        fix = (
            f"Find the cause in the log group {stack.outputs['LogGroup']}. Then redrive the Matcher's queue, and "
            "purge any other: the sweeper has their work."
        )
        raise Unavailable("dead_letters", " ".join([*held, fix]))
    return f"All {len(urls)} dead-letter queues are empty."


def _tasks(stack: DeployedStack) -> str:
    backend = stack.backend
    if late := [kind for kind in TASK_KINDS if backend.store.outbox.due(kind, backend.now() - _OVERDUE, 1)]:
        fix = f"Check that the Sweep rule is enabled, and read the log group {stack.outputs['LogGroup']}."
        raise Unavailable("tasks_overdue", f"Tasks are more than ten minutes late: {', '.join(late)}. {fix}")
    return "No background work is overdue."
