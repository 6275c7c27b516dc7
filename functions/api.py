"""Serves one group of routes."""

import os

from aws_lambda_powertools.utilities.typing import LambdaContext

from counterfoil.api.resolver import Api
from counterfoil.api.routes import routes_of
from counterfoil.aws.gateway import decode_paths, fitted
from counterfoil.logs import logger
from functions.runtime import Event, home, observed

api = Api(home, routes_of(os.environ["ROUTE_GROUP"]))


@observed
def handler(event: Event, context: LambdaContext) -> Event:
    decode_paths(event)
    answer = api.resolve(event, context)
    logger.info(
        "Request served",
        method=event["httpMethod"],
        resource=event["resource"],
        status=answer["statusCode"],
        request_id=event["requestContext"]["requestId"],
    )
    return fitted(answer)
