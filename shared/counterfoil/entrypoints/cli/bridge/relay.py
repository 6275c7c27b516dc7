"""Posts each line of stdin to /mcp, and writes each answer as a line of stdout."""

import json
import threading
import uuid
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO, Protocol
from weakref import WeakValueDictionary

import httpx

from counterfoil.domain.errors import CounterfoilError
from counterfoil.entrypoints.cli.bridge.lines import Line, Reply, json_in
from counterfoil.entrypoints.mcp.wire import VERSION_HEADER, get_object, routing_headers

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
        self._name_in_handshake: str | None = None
        self._in_flight: WeakValueDictionary[str | int, Line] = WeakValueDictionary()
        self._writing = threading.Lock()

    def run(self, lines: Iterable[bytes]) -> None:
        """Until the client closes stdin, and what it has asked is answered."""
        with self._http, ThreadPoolExecutor(_AT_ONCE) as threads:
            for raw in lines:
                if raw.strip():
                    self._note(line := Line(raw))
                    threads.submit(self._pass_on, line)

    def _note(self, line: Line) -> None:
        message = line.message
        if message.get("method") == "initialize":
            self._name_in_handshake = line.client_name
        if isinstance(request_id := message.get("id"), str | int):
            self._in_flight[request_id] = line
        elif message.get("method") == "notifications/cancelled":
            unwanted = get_object(message, "params").get("requestId")
            if isinstance(unwanted, str | int) and (earlier := self._in_flight.get(unwanted)):
                earlier.is_cancelled = True

    def _pass_on(self, line: Line) -> None:
        try:
            reply = None if line.is_cancelled else self._reply(line)
        except CounterfoilError as error:
            reply = line.failure(error.message)
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
            reply = line.failure(f"The Counterfoil server cannot be reached ({type(error).__name__}: {error}).")
        if line.message.get("method") == "initialize" and isinstance(reply, dict):
            self._agreed_version = get_object(reply, "result").get("protocolVersion")
        with self._writing:
            if reply and not line.is_cancelled and line.wants_reply:
                self._output.write(json.dumps(reply).encode() + b"\n")
                self._output.flush()

    def _reply(self, line: Line) -> Reply | None:
        response = self._post(line)
        if response.status_code == 202:
            return None
        answer = json_in(response.content)
        if line.is_batch and isinstance(answer, list):
            return answer
        fields = answer if isinstance(answer, dict) else {}
        if "jsonrpc" in fields:
            return fields
        cause = get_object(fields, "error").get("message") or "Is COUNTERFOIL_URL a Counterfoil server?"
        return line.failure(f"The server answered {response.status_code}. {cause}")

    def _post(self, line: Line) -> httpx.Response:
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
        except (httpx.NetworkError, httpx.RemoteProtocolError) as error:
            self._server.lost(url)
            # The idempotency key covers every write but a subscription, which may have been made already.
            if line.calls("subscribe") and not isinstance(error, httpx.ConnectError):
                raise
        return self._http.post(f"{self._server.url()}/mcp", params=self._binding, content=line.raw, headers=sent)
