"""The matcher Lambda. It finds the webhooks for the bus's events, which a queue batches so that a burst is cheap."""

from aws_lambda_powertools.utilities.typing import LambdaContext

from counterfoil.common.observability import logger
from counterfoil.entrypoints.tasks.aws.events import match_messages
from functions.runtime import Event, backend, lambda_handler


@lambda_handler
def handler(event: Event, context: LambdaContext) -> Event:
    failed = match_messages(backend, {record["messageId"]: record["body"] for record in event["Records"]})
    logger.info("Matched", events=len(event["Records"]), failed=len(failed))
    return {"batchItemFailures": [{"itemIdentifier": message_id} for message_id in failed]}
