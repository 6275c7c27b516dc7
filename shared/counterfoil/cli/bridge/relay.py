"""Posts each line of stdin to /mcp, and writes each answer as a line of stdout."""

import json
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, BinaryIO, Protocol

import httpx

from counterfoil.errors import CounterfoilError
from counterfoil.mcp.wire import META, VERSION_HEADER, Code, Json, error_reply, part, routing_headers

_AT_ONCE = 8
_TIMEOUT = httpx.Timeout(120, connect=10)


class Server(Protocol):
    key: str

    def url(self) -> str: ...

    def lost(self, url: str) -> None:
        """Nothing answered there."""


class Relay:
    def __init__(self, server: Server, binding: dict[str, str], agent: str | None, output: BinaryIO) -> None:
        self._server, self._binding, self._agent, self._output = server, binding, agent, output
        self._http = httpx.Client(timeout=_TIMEOUT)
        self._agreed_version: str | None = None
        self._writing = threading.Lock()

    def run(self, lines: BinaryIO) -> None:
        """Until the client closes stdin, and what it has asked is answered."""
        with self._http, ThreadPoolExecutor(_AT_ONCE) as threads:
            for line in lines:
                if line.strip():
                    message = _object_in(line)
                    self._agent = self._agent or _client_name(message)
                    threads.submit(self._pass_on, line, message)

    def _pass_on(self, line: bytes, message: Json) -> None:
        try:
            reply = self._reply(line, message)
        except CounterfoilError as error:
            reply = _failure(message, error.message)
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
            reply = _failure(message, f"The Counterfoil server cannot be reached ({type(error).__name__}: {error}).")
        if reply is None:
            return
        if message.get("method") == "initialize":
            self._agreed_version = part(reply, "result").get("protocolVersion")
        with self._writing:
            self._output.write(json.dumps(reply).encode() + b"\n")
            self._output.flush()

    def _reply(self, line: bytes, message: Json) -> Json | None:
        response = self._post(line, message)
        answer = _object_in(response.content)
        if "jsonrpc" in answer:
            return answer
        if response.status_code == 202:
            return None
        cause = part(answer, "error").get("message") or "Is COUNTERFOIL_URL a Counterfoil server?"
        return _failure(message, f"The server answered {response.status_code}. {cause}")

    def _post(self, line: bytes, message: Json) -> httpx.Response:
        headers = {
            "authorization": f"Bearer {self._server.key}",
            "accept": "application/json, text/event-stream",
            "content-type": "application/json",
            "idempotency-key": str(uuid.uuid4()),
            "x-agentics-agent": self._agent,
            VERSION_HEADER: self._agreed_version,
            **routing_headers(message),
        }
        sent = {name.encode(): value.encode() for name, value in headers.items() if value}
        url = self._server.url()
        try:
            return self._http.post(f"{url}/mcp", params=self._binding, content=line, headers=sent)
        except (httpx.NetworkError, httpx.RemoteProtocolError) as error:
            self._server.lost(url)
            # The idempotency key covers every write but a subscription, which may have been made already.
            if part(message, "params").get("name") == "subscribe" and not isinstance(error, httpx.ConnectError):
                raise
        return self._http.post(f"{self._server.url()}/mcp", params=self._binding, content=line, headers=sent)


def _failure(message: Json, cause: str) -> Json | None:
    is_notification = "method" in message and "id" not in message
    return None if is_notification else error_reply(message.get("id"), Code.INTERNAL_ERROR, cause)


def _client_name(message: Json) -> str | None:
    params = part(message, "params")
    name = (part(params, "clientInfo") or part(part(params, "_meta"), f"{META}clientInfo")).get("name")
    return "".join(filter(str.isprintable, name))[:64].strip() or None if isinstance(name, str) else None


def _object_in(raw: bytes) -> Json:
    """Empty for anything else. The server says what is wrong with it."""
    with suppress(ValueError, RecursionError):
        value: Any = json.loads(raw)
        if isinstance(value, dict):
            return value
    return {}
