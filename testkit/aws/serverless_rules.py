"""What a NextGen vector collection of OpenSearch Serverless refuses, and a plain node would take."""

import hashlib
import re
from typing import Any
from urllib.parse import parse_qs, urlsplit

from testkit.web import Refusal, Reply, Request

INDEX = r"/[a-z0-9][^/]*"
OPERATIONS = [
    ("bulk", {"POST", "PUT"}, rf"({INDEX})?/_bulk"),
    ("search", {"GET", "POST"}, rf"{INDEX}/_search"),
    ("count", {"GET", "POST"}, rf"{INDEX}/_count"),
    ("get", {"GET", "POST"}, rf"{INDEX}/_mget"),
    ("get", {"GET", "HEAD"}, rf"{INDEX}/_doc/[^/]+"),
    ("write", {"PUT", "POST", "DELETE"}, rf"{INDEX}/_doc(/[^/]+)?"),
    ("create_index", {"PUT"}, INDEX),
    ("delete_index", {"DELETE"}, INDEX),
    ("describe_index", {"GET", "HEAD"}, rf"{INDEX}(/_mapping)?"),
]
"""Only what AWS documents for these collections. Refresh, by-query, update, scroll and cluster APIs are absent."""


def refusal(status: int, kind: str, reason: str) -> Refusal:
    return Refusal(Reply(status, {"status": status, "error": {"type": kind, "reason": reason}}))


def admit(request: Request) -> str:
    """Returns the name of the request's operation, or raises its refusal."""
    if "Transfer-Encoding" in request.headers:
        raise refusal(411, "length_required", "Chunked bodies are not accepted")
    if not request.signed_for("aoss"):
        raise refusal(403, "Forbidden", "The request is not signed for aoss")
    if not re.search(r"SignedHeaders=[^,]*x-amz-content-sha256", request.headers["Authorization"]):
        raise refusal(403, "Forbidden", "x-amz-content-sha256 is not signed")
    if request.headers["x-amz-content-sha256"] != hashlib.sha256(request.body).hexdigest():
        raise refusal(403, "Forbidden", "x-amz-content-sha256 is not the hash of the body")
    target = urlsplit(request.target)
    parameters = parse_qs(target.query, keep_blank_values=True)
    if parameters.get("refresh", ["false"]) != ["false"] or "scroll" in parameters:
        raise refusal(400, "status_exception", "Refresh policies and scrolls are not supported")
    for name, methods, pattern in OPERATIONS:
        if request.method in methods and re.fullmatch(pattern, target.path):
            return name
    raise refusal(404, "not_found", f"{request.method} {target.path} is not supported")


def check_vector_field(field: dict[str, Any]) -> None:
    if "mode" in field or "engine" in field or "engine" in field.get("method", {}):
        raise refusal(400, "illegal_argument_exception", "Field parameters 'engine' and 'mode' are not supported")
    if field.get("compression_level", "32x") not in ("1x", "2x", "8x", "16x", "32x"):
        raise refusal(400, "illegal_argument_exception", "That compression level is not supported")
