"""The whole product in one process: the HTTP API and the outbox's workers over one data folder."""

import socket
import sys
import threading
from contextlib import suppress

import uvicorn

from counterfoil.adapters.local.backend import LocalBackend
from counterfoil.domain.errors import Conflict, Unavailable
from counterfoil.entrypoints.http.app import Api
from counterfoil.entrypoints.http.local.gateway import Gateway
from counterfoil.entrypoints.http.local.protocol import BoundedProtocol
from counterfoil.entrypoints.http.local.search_priority import SearchPriority
from counterfoil.entrypoints.http.routes import all_routes
from counterfoil.entrypoints.tasks.local import TaskRunner

_TIDY_SECONDS = 60
_STOP_SECONDS = 5
# Python's default of 5 ms lets a busy worker thread add that much to each step of a request.
_THREAD_SWITCH_SECONDS = 0.0005


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=1024)
    except OSError as error:
        message = f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        raise Conflict("address_unavailable", message) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Server:
    def __init__(self, backend: LocalBackend) -> None:
        self._backend = backend
        right_of_way = SearchPriority()
        backend.table.before_use = right_of_way.give
        self._gateway = Gateway(Api(backend, all_routes()), right_of_way)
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
        """Serves until `stop`, or a signal."""
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        if with_workers:
            self._backend.table.on_commit = self.outbox.notify
            self.outbox.start()
            threading.Thread(target=self._tidy, name="tidy", daemon=True).start()
        try:
            self._http.run([listener])
        finally:
            self._stopped.set()
            self._gateway.close()
            if not with_workers or self.outbox.stop(_STOP_SECONDS):
                self._backend.close()

    def stop(self) -> None:
        self._http.should_exit = True

    def _tidy(self) -> None:
        while not self._stopped.wait(_TIDY_SECONDS):
            with suppress(Unavailable):
                self._backend.table.discard_expired(int(self._backend.now().timestamp()))
