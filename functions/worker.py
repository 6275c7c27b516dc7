"""The Lambdas that run tasks: the sealer, the webhook sender and the general worker. Each has its own permissions."""

from aws_lambda_powertools.utilities.typing import LambdaContext

from counterfoil.common.observability import logger
from counterfoil.entrypoints.tasks.aws.queues import work
from functions.runtime import Event, backend, lambda_handler, queues, task_keys


@lambda_handler
def handler(event: Event, context: LambdaContext) -> None:
    keys = task_keys(event)
    work(backend, queues(), keys)
    logger.info("Worked", tasks=len(keys))
