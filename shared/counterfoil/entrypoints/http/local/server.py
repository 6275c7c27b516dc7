"""The whole product in one process: the HTTP API and the outbox's workers over one data folder."""

import socket
import sys
import threading
from contextlib import suppress

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from counterfoil.adapters.local.backend import LocalBackend
from counterfoil.domain.errors import Conflict, TooLarge, Unavailable
from counterfoil.domain.schemas import Failure
from counterfoil.entrypoints.http.app import Api
from counterfoil.entrypoints.http.local.gateway import Gateway, SearchPriority
from counterfoil.entrypoints.http.routes import all_routes
from counterfoil.entrypoints.tasks.local import TaskRunner

MAX_HEAD_BYTES = 65_536

_PURGE_SECONDS = 60
_STOP_SECONDS = 5
# Python's default of 5 ms lets a busy worker thread add that much to each step of a request.
_THREAD_SWITCH_SECONDS = 0.0005
_HEAD_TOO_LARGE = TooLarge(
    "headers_too_large",
    f"The request's URL and headers are over the limit of {MAX_HEAD_BYTES} bytes.",
    limit_bytes=MAX_HEAD_BYTES,
)


class BoundedProtocol(HttpToolsProtocol):
    """uvicorn's HTTP protocol, with a limit on a request's line and headers. uvicorn itself buffers any amount."""

    _remaining = MAX_HEAD_BYTES
    """What may still come before the headers end or the body goes on. That bounds a chunked body's trailers too."""

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            if not self._remaining:
                self._reject()
                return
            part, data = data[: self._remaining], data[self._remaining :]
            self._remaining -= len(part)
            super().data_received(part)

    def on_headers_complete(self) -> None:
        self._remaining = MAX_HEAD_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._remaining = MAX_HEAD_BYTES
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._remaining = MAX_HEAD_BYTES
        super().on_message_complete()

    def _reject(self) -> None:
        body = Failure.of(_HEAD_TOO_LARGE).model_dump_json().encode()
        self.transport.write(
            b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: application/json\r\n"
            b"connection: close\r\ncontent-length: %d\r\n\r\n%b" % (len(body), body)
        )
        self.transport.close()


class Server:
    """Runs the HTTP API and the task workers over one local backend."""

    def __init__(self, backend: LocalBackend) -> None:
        self._backend = backend
        search_priority = SearchPriority()
        backend.table.before_use = search_priority.yield_to_searches
        self._gateway = Gateway(Api(backend, all_routes()), search_priority)
        self._stopped = threading.Event()
        config = uvicorn.Config(
            self._gateway,
            interface="asgi3",
            http=BoundedProtocol,
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=bool(backend.settings.trusted_proxies),
            forwarded_allow_ips=backend.settings.trusted_proxies,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        self._http = uvicorn.Server(config)
        self.outbox = TaskRunner(backend)

    def run(self, listener: socket.socket, *, with_workers: bool = True) -> None:
        """Serve until `stop`, or a signal."""
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        if with_workers:
            self._backend.table.on_commit = self.outbox.notify
            self.outbox.start()
            threading.Thread(target=self._purge_expired, name="purge", daemon=True).start()
        try:
            self._http.run([listener])
        finally:
            self._stopped.set()
            self._gateway.close()
            if not with_workers or self.outbox.stop(_STOP_SECONDS):
                self._backend.close()

    def stop(self) -> None:
        self._http.should_exit = True

    def _purge_expired(self) -> None:
        while not self._stopped.wait(_PURGE_SECONDS):
            with suppress(Unavailable):
                self._backend.table.discard_expired(int(self._backend.now().timestamp()))


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket. Raises `Conflict` if the address is unavailable."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=1024)
    except OSError as error:
        message = f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        raise Conflict("address_unavailable", message) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    """Return the URL at which this machine reaches the socket."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
