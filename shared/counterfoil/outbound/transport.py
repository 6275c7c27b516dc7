"""One HTTP exchange with a target that the guard admitted. It looks up no name and knows no proxy."""

import contextlib
import functools
import http.client
import socket
import ssl
from collections.abc import Callable, Iterator, Mapping

from urllib3 import BaseHTTPResponse
from urllib3.connection import HTTPConnection
from urllib3.exceptions import DecodeError, HTTPError, ReadTimeoutError

from counterfoil.errors import FetchFailed
from counterfoil.outbound.deadline import Deadline
from counterfoil.outbound.guard import Target

Connect = Callable[[tuple[str, int], float], socket.socket]
"""Opens a connection to an IP address and port, within a number of seconds."""

USER_AGENT = "Counterfoil"


class Transport:
    def __init__(self, connect: Connect, tls: ssl.SSLContext | None) -> None:
        self._connect = connect
        self._tls = tls

    @contextlib.contextmanager
    def exchange(
        self, method: str, target: Target, headers: Mapping[str, str], body: bytes | None, deadline: Deadline
    ) -> Iterator[BaseHTTPResponse]:
        """Yields the answer with its body unread. A failure here, or while the body is read, is a `FetchFailed`."""
        try:
            with contextlib.ExitStack() as stack:
                stream = stack.enter_context(self._open(target, deadline))
                stack.enter_context(deadline.watching(stream))
                stream.settimeout(deadline.remaining())
                if target.url.scheme == "https":
                    tls = self._tls or _system_tls()
                    stream = stack.enter_context(tls.wrap_socket(stream, server_hostname=target.host))
                connection = HTTPConnection(target.host, target.port, timeout=deadline.remaining())
                connection.sock = stream
                connection.auto_open = False  # it must never dial the name itself
                headers = {"User-Agent": USER_AGENT, **headers, "Host": str(target.url.netloc), "Connection": "close"}
                connection.request(method, target.url.request_uri, body, headers, preload_content=False)
                yield stack.enter_context(contextlib.closing(connection.getresponse()))
        except (OSError, HTTPError, http.client.HTTPException) as error:
            raise FetchFailed("fetch_failed", f"{target.host} {_cause(error, deadline)}.") from None

    def _open(self, target: Target, deadline: Deadline) -> socket.socket:
        *others, last = target.addresses
        for address in others:
            with contextlib.suppress(OSError):  # half of the time left, so that a dead address leaves some for the next
                return self._connect((address, target.port), deadline.remaining() / 2)
        return self._connect((last, target.port), deadline.remaining())


@functools.cache
def _system_tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _cause(error: Exception, deadline: Deadline) -> str:
    match error:
        case TimeoutError() | ReadTimeoutError():
            return f"did not answer in full within {deadline.seconds:g} seconds"
        case ssl.SSLCertVerificationError():
            return f"has a TLS certificate that is not trusted: {error.verify_message.rstrip('.')}"
        case ssl.SSLError():
            return "could not agree on a TLS connection"
        case ConnectionRefusedError():
            return "refused the connection"
        case DecodeError():
            return "sent compressed data that is damaged"
        case HTTPError() | http.client.HTTPException() | ConnectionError():
            return "broke off its answer, or does not speak HTTP"
        case _:
            return "could not be reached"
