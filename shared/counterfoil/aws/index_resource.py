"""The search index as a CloudFormation custom resource, whose physical id is the index's name.

Another model gives another name, so CloudFormation makes the new index first and deletes the old one last.
"""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import urllib3

from counterfoil.access.workspaces import has_workspaces
from counterfoil.aws.home import TRUST_SECONDS, AwsHome
from counterfoil.errors import CounterfoilError, Unavailable
from counterfoil.ingest.rebuilding import begin_rebuild
from counterfoil.logs import logger

PATIENCE_SECONDS = 180
"""A new collection's address and access policy take a while to reach every server."""

_PAUSE_SECONDS = 5


def provide(home: AwsHome, request: Mapping[str, Any]) -> None:
    """Always answers, because CloudFormation would wait an hour for a silent function."""
    answer = {name: request[name] for name in ("StackId", "RequestId", "LogicalResourceId")}
    answer |= {"Status": "SUCCESS", "PhysicalResourceId": request.get("PhysicalResourceId", "none")}
    try:
        if request["RequestType"] == "Delete":
            # An index that cannot be reached must not hold up a rollback, or the stack's deletion.
            with suppress(Unavailable):
                home.index.drop(request["PhysicalResourceId"])
        else:
            _create(home)
            answer["PhysicalResourceId"] = home.index.name
    except Exception as error:
        logger.exception("The index could not be made")
        reason = error.message if isinstance(error, CounterfoilError) else type(error).__name__
        answer |= {"Status": "FAILED", "Reason": reason}
    urllib3.request("PUT", request["ResponseURL"], body=json.dumps(answer), timeout=10, retries=urllib3.Retry(5))


def create_if_missing(home: AwsHome) -> None:
    try:
        home.index.check()
    except Unavailable as outage:
        if outage.code != "index_missing":
            raise
        if has_workspaces(home.table):
            begin_rebuild(home, from_nothing=True)
            time.sleep(TRUST_SECONDS)
        home.index.ensure_index()


def _create(home: AwsHome) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(Unavailable):
            return create_if_missing(home)
        time.sleep(_PAUSE_SECONDS)
    return create_if_missing(home)
