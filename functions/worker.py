"""Runs tasks. The sealer, the webhook sender and the general worker are this code, each with its own permissions."""

from aws_lambda_powertools.utilities.typing import LambdaContext

from counterfoil.aws.outbox.working import work
from counterfoil.logs import logger
from functions.runtime import Event, home, observed, queues, task_keys


@observed
def handler(event: Event, context: LambdaContext) -> None:
    keys = task_keys(event)
    work(home, queues(), keys)
    logger.info("Worked", tasks=len(keys))
