"""Post each line of stdin to /mcp, and write each response as a line of stdout."""

import json
import threading
import uuid
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO, Protocol
from weakref import WeakValueDictionary

import httpx

from counterfoil.domain.errors import CounterfoilError
from counterfoil.entrypoints.mcp.wire import (
    META_PREFIX,
    VERSION_HEADER,
    ErrorCode,
    Json,
    get_object,
    routing_headers,
    rpc_error,
)

Reply = Json | list[Json]
_MAX_CONCURRENT = 8
_TIMEOUT = httpx.Timeout(120, connect=10)


class ClientMessage:
    """A line from the MCP client, parsed only as far as the relay needs. The server validates it."""

    def __init__(self, raw: bytes) -> None:
        value = _parse_json(raw)
        self.raw, self.is_batch, self.is_cancelled = raw, isinstance(value, list), False
        self.message: Json = value if isinstance(value, dict) else {}
        """Empty for a batch, and for a line that is not a JSON object."""
        self._messages: list[Json] = [self.message]
        if isinstance(value, list) and value:
            self._messages = [each if isinstance(each, dict) else {} for each in value]

    @property
    def wants_reply(self) -> bool:
        return not all(map(_is_notification, self._messages))

    @property
    def client_name(self) -> str | None:
        params = get_object(self.message, "params")
        name = (
            get_object(params, "clientInfo") or get_object(get_object(params, "_meta"), f"{META_PREFIX}clientInfo")
        ).get("name")
        return "".join(filter(str.isprintable, name))[:64].strip() or None if isinstance(name, str) else None

    def error_replies(self, cause: str) -> Reply | None:
        asked = (each for each in self._messages if not _is_notification(each))
        errors = [rpc_error(each.get("id"), ErrorCode.INTERNAL_ERROR, cause) for each in asked]
        return errors if self.is_batch else next(iter(errors), None)


def _parse_json(raw: bytes) -> Any:
    try:
        return json.loads(raw)
    except (ValueError, RecursionError):
        return None


def _is_notification(message: Json) -> bool:
    return "method" in message and "id" not in message


class Server(Protocol):
    """The server that the relay posts to."""

    key: str

    def url(self) -> str: ...

    def on_disconnect(self, url: str) -> None:
        """Called when the connection to `url` fails, before the one retry."""


class Relay:
    def __init__(self, server: Server, binding: dict[str, str], agent: str | None, output: BinaryIO) -> None:
        self._server, self._binding, self._agent, self._output = server, binding, agent, output
        self._http = httpx.Client(timeout=_TIMEOUT)
        self._agreed_version: str | None = None
        self._name_in_handshake: str | None = None
        self._in_flight: WeakValueDictionary[str | int, ClientMessage] = WeakValueDictionary()
        self._output_lock = threading.Lock()

    def run(self, lines: Iterable[bytes]) -> None:
        """Relay messages until the client closes stdin and every request has its response."""
        with self._http, ThreadPoolExecutor(_MAX_CONCURRENT) as threads:
            for raw in lines:
                if raw.strip():
                    self._track(line := ClientMessage(raw))
                    threads.submit(self._forward, line)

    def _track(self, line: ClientMessage) -> None:
        message = line.message
        if message.get("method") == "initialize":
            self._name_in_handshake = line.client_name
        if isinstance(request_id := message.get("id"), str | int):
            self._in_flight[request_id] = line
        elif message.get("method") == "notifications/cancelled":
            unwanted = get_object(message, "params").get("requestId")
            if isinstance(unwanted, str | int) and (earlier := self._in_flight.get(unwanted)):
                earlier.is_cancelled = True

    def _forward(self, line: ClientMessage) -> None:
        try:
            reply = None if line.is_cancelled else self._reply(line)
        except CounterfoilError as error:
            reply = line.error_replies(error.message)
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
            reply = line.error_replies(f"The Counterfoil server cannot be reached ({type(error).__name__}: {error}).")
        if line.message.get("method") == "initialize" and isinstance(reply, dict):
            self._agreed_version = get_object(reply, "result").get("protocolVersion")
        with self._output_lock:
            if reply and not line.is_cancelled and line.wants_reply:
                self._output.write(json.dumps(reply).encode() + b"\n")
                self._output.flush()

    def _reply(self, line: ClientMessage) -> Reply | None:
        response = self._post(line)
        if response.status_code == 202:
            return None
        body = _parse_json(response.content)
        if line.is_batch and isinstance(body, list):
            return body
        fields = body if isinstance(body, dict) else {}
        if "jsonrpc" in fields:
            return fields
        cause = get_object(fields, "error").get("message") or "Is COUNTERFOIL_URL a Counterfoil server?"
        return line.error_replies(f"The server answered {response.status_code}. {cause}")

    def _post(self, line: ClientMessage) -> httpx.Response:
        headers = {
            "authorization": f"Bearer {self._server.key}",
            "accept": "application/json, text/event-stream",
            "content-type": "application/json",
            "idempotency-key": str(uuid.uuid4()),
            # Without a handshake each request names its own client, and one may not stand for the next.
            "x-agentics-agent": self._agent or line.client_name or self._name_in_handshake,
            VERSION_HEADER: self._agreed_version,
            **routing_headers(line.message),
        }
        sent = {name.encode(): value.encode() for name, value in headers.items() if value}
        url = self._server.url()
        try:
            return self._http.post(f"{url}/mcp", params=self._binding, content=line.raw, headers=sent)
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            self._server.on_disconnect(url)
        return self._http.post(f"{self._server.url()}/mcp", params=self._binding, content=line.raw, headers=sent)
