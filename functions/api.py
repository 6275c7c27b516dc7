"""Serves one group of routes."""

import os
from urllib.parse import unquote

from aws_lambda_powertools.utilities.typing import LambdaContext

from counterfoil.api.resolver import Api
from counterfoil.api.routes import routes_of
from counterfoil.logs import logger
from functions.runtime import Event, home, observed

api = Api(home, routes_of(os.environ["ROUTE_GROUP"]))


@observed
def handler(event: Event, context: LambdaContext) -> Event:
    request = event["requestContext"]
    # The gateway leaves paths percent-encoded, and the routes take them decoded.
    event["path"], request["path"] = unquote(event["path"]), unquote(request["path"])
    answer = api.resolve(event, context)
    logger.info(
        "Request served",
        method=event["httpMethod"],
        resource=event["resource"],
        status=answer["statusCode"],
        request_id=request["requestId"],
    )
    return answer
