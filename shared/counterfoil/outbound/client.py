"""Fetches pages and posts webhooks, behind the address guard."""

import socket
import ssl
import string
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote, urljoin, urlsplit

from urllib3 import BaseHTTPResponse

from counterfoil.documents.limits import check_file_size
from counterfoil.errors import FetchFailed, Unsupported
from counterfoil.outbound.deadline import Deadline
from counterfoil.outbound.guard import Guard, Resolver, Target, system_resolver
from counterfoil.outbound.transport import Connect, Transport

MAX_REDIRECTS = 5

_READ_BYTES = 64 * 1024
_FETCH_HEADERS = {"Accept": "text/html, text/*, application/pdf, */*;q=0.5", "Accept-Encoding": "gzip, deflate"}


@dataclass(frozen=True)
class Fetched:
    url: str
    content_type: str | None
    data: bytes

    @property
    def filename(self) -> str | None:
        """The last part of the URL's path, whose extension helps when a server mislabels a file."""
        return unquote(urlsplit(self.url).path.rpartition("/")[2]) or None


class Outbound:
    """Every method raises `Unsupported` for a refused URL, and `FetchFailed` when the other side cannot be read."""

    def __init__(
        self,
        allowed_private_hosts: frozenset[str],
        resolver: Resolver = system_resolver,
        *,
        connect: Connect = socket.create_connection,
        tls: ssl.SSLContext | None = None,
        seconds: float = 10,
    ) -> None:
        self._guard = Guard(allowed_private_hosts, resolver)
        self._transport = Transport(connect, tls)
        self._seconds = seconds

    def check(self, url: str, *, https_only: bool = False) -> None:
        """Sends nothing but a DNS query."""
        self._guard.admit(url, Deadline(self._seconds), https_only=https_only)

    def fetch(self, url: str) -> Fetched:
        """Raises `TooLarge` for a body that is over the file limit once it is decompressed."""
        deadline = Deadline(self._seconds)
        target = self._guard.admit(url, deadline)
        redirects = 0
        while True:
            with self._transport.exchange("GET", target, _FETCH_HEADERS, None, deadline) as response:
                location = response.get_redirect_location()
                if not location:
                    return Fetched(target.url.url, response.headers.get("Content-Type"), _body(target, response))
            redirects += 1
            if redirects > MAX_REDIRECTS:
                raise FetchFailed("fetch_failed", f"The URL redirected more than {MAX_REDIRECTS} times.")
            target = self._follow(target, location, deadline)

    def post(self, url: str, body: bytes, headers: Mapping[str, str], *, timeout: float) -> int:
        """The answer's status, a redirect's too. Its body is never read."""
        deadline = Deadline(timeout)
        target = self._guard.admit(url, deadline, https_only=True)
        with self._transport.exchange("POST", target, headers, body, deadline) as response:
            return response.status

    def _follow(self, origin: Target, location: str, deadline: Deadline) -> Target:
        try:
            # Headers arrive read as Latin-1, so this gives back the bytes that the server sent.
            url = urljoin(origin.url.url, quote(location.strip(), safe=string.punctuation, encoding="latin-1"))
        except ValueError:
            raise FetchFailed("fetch_failed", f"{origin.host} redirected to something that is not a URL.") from None
        try:
            return self._guard.admit(url, deadline)
        except Unsupported as error:
            raise Unsupported(error.code, f"{origin.host} redirected to a refused URL. {error.message}") from None


def _body(target: Target, response: BaseHTTPResponse) -> bytes:
    if not 200 <= response.status < 300 or response.status == 206:
        raise FetchFailed("fetch_failed", f"{target.host} answered with HTTP status {response.status}.")
    check_file_size(response.length_remaining or 0)
    data = bytearray()
    # urllib3 decompresses no more than is asked for, so a compression bomb is stopped at the limit.
    for part in response.stream(_READ_BYTES, decode_content=True):
        data += part
        check_file_size(len(data))
    return bytes(data)
