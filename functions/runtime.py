"""What every Lambda shares: its home, and how a call is logged and traced."""

import gc
import json
import os
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from counterfoil.aws.home import AwsHome
from counterfoil.aws.settings import AwsSettings
from counterfoil.logs import logger
from counterfoil.storage.items import Key

if TYPE_CHECKING:
    from counterfoil.aws.outbox.queues import Queues

Event = dict[str, Any]
Handler = Callable[[Event, LambdaContext], Any]

home = AwsHome(AwsSettings())


def observed(handler: Handler) -> Handler:
    """Events, answers and error messages can hold a memory's text, so none of them reaches a log or a trace."""
    if home.settings.tracing:
        from aws_lambda_powertools import Tracer

        tracer = Tracer(patch_modules=["botocore"])
        handler = tracer.capture_lambda_handler(handler, capture_response=False, capture_error=False)
    logged: Handler = logger.inject_lambda_context(handler, log_event=False)
    gc.freeze()
    gc.enable()
    return logged


@cache
def queues() -> "Queues":
    from counterfoil.aws.outbox.queues import Queues

    return Queues(home, json.loads(os.environ["QUEUE_URLS"]))


def task_keys(event: Event) -> list[Key]:
    """From the records of the table's stream, or from a queue's messages."""
    from counterfoil.aws.outbox.queues import keys_in
    from counterfoil.aws.table import PARTITION_KEY, SORT_KEY

    keys = []
    for record in event["Records"]:
        if change := record.get("dynamodb"):
            keys.append(Key(change["Keys"][PARTITION_KEY]["S"], change["Keys"][SORT_KEY]["S"]))
        else:
            keys += keys_in(record["body"])
    return keys
