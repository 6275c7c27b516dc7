"""The search index as a CloudFormation custom resource, whose physical id is the index's name.

Another model or text analysis gives another name, so CloudFormation makes the new index first and deletes the old last.
"""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import urllib3

from counterfoil.adapters.aws.backend import INDEX_STATE_TTL_SECONDS, AwsBackend
from counterfoil.common.observability import logger
from counterfoil.domain.errors import CounterfoilError, Unavailable
from counterfoil.features.ingest.rebuild import begin_rebuild

CREATE_TIMEOUT_SECONDS = 180
"""A new collection's address and access policy take a while to reach every server."""

_PAUSE_SECONDS = 5


def handle_request(backend: AwsBackend, request: Mapping[str, Any]) -> None:
    """Create or delete the index, and always respond, because CloudFormation waits an hour for silence."""
    response = {name: request[name] for name in ("StackId", "RequestId", "LogicalResourceId")}
    response |= {"Status": "SUCCESS", "PhysicalResourceId": request.get("PhysicalResourceId", "none")}
    try:
        if request["RequestType"] == "Delete":
            # An index that cannot be reached must not hold up a rollback, or the stack's deletion.
            with suppress(Unavailable):
                backend.index.drop(request["PhysicalResourceId"])
        else:
            _create_with_retries(backend)
            response["PhysicalResourceId"] = backend.index.name
    except Exception as error:
        logger.exception("The index could not be made")
        reason = error.message if isinstance(error, CounterfoilError) else type(error).__name__
        response |= {"Status": "FAILED", "Reason": reason}
    urllib3.request("PUT", request["ResponseURL"], body=json.dumps(response), timeout=10, retries=urllib3.Retry(5))


def create_if_missing(backend: AwsBackend) -> None:
    """Create the index unless it exists. If the table has data, mark a rebuild first, so that searches wait."""
    try:
        backend.index.check()
    except Unavailable as outage:
        if outage.code != "index_missing":
            raise
        if not backend.store.workspaces.is_empty():
            begin_rebuild(backend, from_nothing=True)
            time.sleep(INDEX_STATE_TTL_SECONDS)
        backend.index.ensure_index()


def _create_with_retries(backend: AwsBackend) -> None:
    deadline = time.monotonic() + CREATE_TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        with suppress(Unavailable):
            return create_if_missing(backend)
        time.sleep(_PAUSE_SECONDS)
    return create_if_missing(backend)
