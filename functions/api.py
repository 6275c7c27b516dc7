"""Serves one group of routes."""

import os

from aws_lambda_powertools.utilities.typing import LambdaContext

from counterfoil.common.observability import logger
from counterfoil.entrypoints.http.api_gateway import decode_paths, fitted
from counterfoil.entrypoints.http.app import Api
from counterfoil.entrypoints.http.routes import routes_of
from functions.runtime import Event, backend, observed

api = Api(backend, routes_of(os.environ["ROUTE_GROUP"]))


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
