"""Bulk writes in bounded bodies. Each carries its entry's version, so that a late write cannot undo a newer one."""

import json
from collections.abc import Iterable, Iterator
from http import HTTPStatus
from typing import Any

from counterfoil.adapters.aws.opensearch.connection import Connection
from counterfoil.adapters.aws.opensearch.documents import Document
from counterfoil.domain.errors import Invalid, Unavailable

MAX_BODY_BYTES = 4 * 1024 * 1024
"""The smallest managed domains take 10 MiB. One document larger than this travels alone."""


def put(connection: Connection, documents: Iterable[Document]) -> set[str]:
    """Returns the keys that were passed over, because the index holds a newer version of them."""
    return _send(connection, (_line({"index": _versioned(each)}) + _line(each) for each in documents))


def remove(connection: Connection, documents: Iterable[Document]) -> set[str]:
    """Returns the keys that were passed over, because the index holds a newer version of them."""
    return _send(connection, (_line({"delete": _versioned(each)}) for each in documents))


def remove_any_version(connection: Connection, keys: Iterable[str]) -> None:
    _send(connection, (_line({"delete": {"_id": key}}) for key in keys))


def _versioned(document: Document) -> dict[str, Any]:
    return {"_id": document["key"], "version": document["version"], "version_type": "external_gte"}


def _line(value: dict[str, Any]) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _send(connection: Connection, items: Iterable[bytes]) -> set[str]:
    passed_over = set()
    for body in _bodies(items):
        for outcome in connection.bulk(body):
            if outcome["status"] == HTTPStatus.CONFLICT:
                passed_over.add(outcome["_id"])
            elif "error" in outcome:
                cause = f"{outcome['status']} {outcome['error'].get('type')}"
                message = f"The search index did not take a write ({cause})."
                # No outage, so the ingest workflow tries the batch's memories one by one.
                if outcome["status"] == HTTPStatus.BAD_REQUEST:
                    raise Invalid("entry_refused", message)
                raise Unavailable("index_unavailable", message)
    return passed_over


def _bodies(items: Iterable[bytes]) -> Iterator[bytes]:
    body = bytearray()
    for item in items:
        if body and len(body) + len(item) > MAX_BODY_BYTES:
            yield bytes(body)
            body.clear()
        body += item
    if body:
        yield bytes(body)
