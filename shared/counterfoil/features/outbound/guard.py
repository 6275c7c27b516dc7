"""Guard against server-side request forgery: allow only URLs whose every address is on the public internet."""

import contextlib
import re
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from urllib3.exceptions import LocationParseError
from urllib3.util import Url, parse_url

from counterfoil.domain.errors import FetchFailed, Unsupported

Address = IPv4Address | IPv6Address
# Mapped, NAT64, unique-local, site-local, link-local and multicast addresses all lie outside this range.
_GLOBAL_UNICAST = ip_network("2000::/3")
# Ranges that `is_global` lets through in some or all versions of Python.
_SPECIAL = (
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("2001::/23"),  # protocol assignments, Teredo among them
    ip_network("2002::/16"),  # 6to4
    ip_network("3fff::/20"),  # documentation
)
Resolver = Callable[[str], Sequence[str]]
"""Gives a name's IP addresses, or raises `OSError`."""
_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAME = re.compile(r"(?=.{1,253}$)([a-z0-9_-]{1,63}\.)*(?!(\d+|0x[0-9a-f]*)$)[a-z0-9_-]{1,63}")


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address) and (address.scope_id or address not in _GLOBAL_UNICAST):
        return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _SPECIAL)


def literal_address(host: str) -> Address | None:
    """Parse a host as an address, in the decimal, octal, hex and short forms too. Returns None for a name."""
    try:
        return ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return None


class Deadline:
    """One time limit for a whole exchange: the lookup, the connection and the body."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds

    def remaining(self) -> float:
        """Return the seconds left. Raises `TimeoutError` when there are none."""
        left = self._end - time.monotonic()
        if left <= 0:
            raise TimeoutError
        return left

    @contextlib.contextmanager
    def watching(self, connection: socket.socket) -> Iterator[None]:
        """Cut the connection when time is up, and then raise `TimeoutError` whatever the reader made of the cut."""
        cut = threading.Event()
        # TLS takes the socket over, so the timer keeps a handle of its own on the same connection.
        with connection.dup() as handle:

            def hang_up() -> None:
                cut.set()
                with contextlib.suppress(OSError):
                    handle.shutdown(socket.SHUT_RDWR)

            timer = threading.Timer(self.remaining(), hang_up)
            timer.daemon = True
            timer.start()
            try:
                yield
            finally:
                timer.cancel()
                timer.join()
                if cut.is_set():
                    raise TimeoutError


@dataclass(frozen=True)
class Target:
    """A URL that passed, and the only addresses at which it may be reached."""

    url: Url
    host: str
    port: int
    addresses: tuple[str, ...]


def system_resolver(host: str) -> list[str]:
    return [str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


class Guard:
    """Checks URLs. Only the hosts that the operator has listed may have private addresses."""

    def __init__(self, allowed_private_hosts: frozenset[str], resolver: Resolver) -> None:
        self._allowed = frozenset(_canonical(host) for host in allowed_private_hosts)
        self._resolver = resolver

    def check(self, url: str, deadline: Deadline, *, https_only: bool = False) -> Target:
        """Resolve a URL to the addresses that may be dialled. Raises `Unsupported` if it is forbidden."""
        parsed = _parse(url)
        host = _canonical(parsed.host or "")
        literal = literal_address(host)
        if literal is None and not _NAME.fullmatch(host):
            raise _unsupported_url("The URL has no valid host.")
        allowed = host in self._allowed
        if https_only and parsed.scheme != "https" and not allowed:
            raise _unsupported_url("The URL must start with https://.")
        if not allowed and host.rpartition(".")[2] == "localhost":
            raise _not_public(host)
        addresses = [literal] if literal is not None else self._resolve(host, deadline)
        if not allowed and not all(is_public(address) for address in addresses):
            raise _not_public(host)
        port = parsed.port or _DEFAULT_PORTS[str(parsed.scheme)]
        return Target(parsed, host, port, tuple(dict.fromkeys(map(str, addresses))))

    def _resolve(self, host: str, deadline: Deadline) -> list[Address]:
        # The system's resolver takes no timeout, so it runs on a thread that can be left behind.
        lookup: Future[Sequence[str]] = Future()

        def resolve() -> None:
            try:
                lookup.set_result(self._resolver(host))
            except Exception as error:
                lookup.set_exception(error)

        threading.Thread(target=resolve, name="outbound-dns", daemon=True).start()
        try:
            addresses = lookup.result(deadline.remaining())
        except TimeoutError:
            raise FetchFailed("fetch_failed", f"Looking up {host} timed out.") from None
        except OSError:
            addresses = []
        if not addresses:
            raise FetchFailed("fetch_failed", f"The name {host} does not resolve.")
        return [ip_address(address) for address in addresses]


def _parse(url: str) -> Url:
    url = url.strip()
    if not url.lower().startswith(("http://", "https://")):
        raise _unsupported_url("The URL must start with http:// or https://.")
    try:
        parsed = parse_url(url)
    except (LocationParseError, UnicodeError):
        raise _unsupported_url("The URL has no valid host and port.") from None
    if parsed.auth is not None:
        raise _unsupported_url("The URL must not hold a user name or password.")
    if parsed.port == 0:
        raise _unsupported_url("The URL's port must be from 1 to 65535.")
    return parsed


def _canonical(host: str) -> str:
    host = host.lower().strip("[]").removesuffix(".")
    return str(literal_address(host) or host)


def _not_public(host: str) -> Unsupported:
    return _unsupported_url(f"The host {host} is a private, loopback, link-local or reserved address.")


def _unsupported_url(message: str) -> Unsupported:
    return Unsupported("unsupported_url", message)
