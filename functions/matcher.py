"""Finds the webhooks that want the bus's events. A queue gathers the events, so that a burst costs few calls."""

import json

from aws_lambda_powertools.utilities.typing import LambdaContext

from counterfoil import events
from counterfoil.logs import logger
from counterfoil.webhooks.matching import match
from functions.runtime import Event, home, observed


@observed
def handler(event: Event, context: LambdaContext) -> None:
    heard = [events.Event.model_validate(json.loads(record["body"])["detail"]) for record in event["Records"]]
    match(home, heard)
    logger.info("Matched", events=len(heard))
