"""Plays API Gateway's part on one machine: each HTTP request becomes the event that a Lambda would get."""

import asyncio
import base64
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any
from urllib.parse import parse_qs
from weakref import WeakValueDictionary

from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope

from counterfoil.common.parallel import usable_cores
from counterfoil.entrypoints.http.app import Api
from counterfoil.entrypoints.http.local.search_priority import SearchPriority
from counterfoil.entrypoints.http.request import MAX_BODY_BYTES

_THREADS = 48
# However many requests one workspace sends, and however slow they are, the others find a thread.
_THREADS_PER_LANE = 12
# Threads that contend for the interpreter waste more of it than they use. So a request starts for each core, and
# one that turns out slow, as when it waits for another service, lets the next start beside it.
_STARTING_AT_ONCE = max(2, usable_cores())
_SLOW_SECONDS = 0.025


class Gateway:
    """An ASGI application."""

    def __init__(self, api: Api, right_of_way: SearchPriority) -> None:
        self._api = api
        self._right_of_way = right_of_way
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="request")
        self._lanes: WeakValueDictionary[str | None, asyncio.Semaphore] = WeakValueDictionary()
        self._starting = asyncio.Semaphore(_STARTING_AT_ONCE)

    async def __call__(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] != "http.request":
                return
            # The rest of an oversized body is read and dropped, since many clients only listen once they have sent it.
            if len(body) <= MAX_BODY_BYTES:
                body += message["body"]
            more = message.get("more_body", False)
        event = _event(scope)
        async with self._lanes.setdefault(self._api.claimed_workspace(event), asyncio.Semaphore(_THREADS_PER_LANE)):
            async with self._starting:
                answering = asyncio.get_running_loop().run_in_executor(self._threads, self._answer, event, body)
                await asyncio.wait([answering], timeout=_SLOW_SECONDS)
            status, headers, content = await answering
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def close(self) -> None:
        self._threads.shutdown()

    def _answer(self, event: dict[str, Any], body: bytearray) -> tuple[int, list[tuple[bytes, bytes]], bytes]:
        with self._right_of_way.taken() if self._api.is_search(event) else nullcontext():
            answer = self._api.resolve(event | {"body": base64.b64encode(body).decode()}, None)
        text = answer["body"] or ""
        content = base64.b64decode(text) if answer["isBase64Encoded"] else text.encode()
        headers = [
            (name.encode(), each.encode()) for name, values in answer["multiValueHeaders"].items() for each in values
        ]
        return answer["statusCode"], [*headers, (b"content-length", str(len(content)).encode())], content


def _event(scope: HTTPScope) -> dict[str, Any]:
    headers = _grouped(scope["headers"])
    headers["x-forwarded-proto"] = [scope["scheme"]]
    path, client = scope["path"], scope["client"]
    return {
        "httpMethod": scope["method"],
        "path": path,
        "multiValueHeaders": headers,
        "multiValueQueryStringParameters": parse_qs(
            scope["query_string"].decode(errors="replace"), keep_blank_values=True
        ),
        "isBase64Encoded": True,
        "requestContext": {"path": path, "identity": {"sourceIp": client[0] if client else ""}},
    }


def _grouped(headers: Iterable[tuple[bytes, bytes]]) -> dict[str, list[str]]:
    grouped: defaultdict[str, list[str]] = defaultdict(list)
    for name, value in headers:
        grouped[name.decode()].append(value.decode(errors="replace"))
    return grouped
