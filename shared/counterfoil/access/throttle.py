"""Slows the guessing of passwords. The counts are in the table, so they hold across Lambdas.

Every count belongs to one client address, so a stranger's failures never keep anybody out from another address.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from counterfoil.control.rates import network_of
from counterfoil.errors import RateLimited, Unavailable
from counterfoil.ids import digest
from counterfoil.services import Services
from counterfoil.storage.items import Add, Key

WINDOW_SECONDS = 900
FAILURES_PER_EMAIL = 10
FAILURES_PER_ADDRESS = 100


@contextmanager
def password_attempt(services: Services, client_address: str, email: str) -> Iterator[None]:
    """Counts the attempt before it is judged, so that parallel guesses count too, and takes it back if it succeeds."""
    now = int(services.now().timestamp())
    window_end = now - now % WINDOW_SECONDS + WINDOW_SECONDS
    partition = f"sign-in#{digest(network_of(client_address))}"
    limits = {
        Key(partition, f"{window_end}#{digest(email)}"): FAILURES_PER_EMAIL,
        Key(partition, str(window_end)): FAILURES_PER_ADDRESS,
    }
    for key, limit in limits.items():
        if services.table.add(Add(key, {"attempts": 1}, window_end))["attempts"] > limit:
            wait = window_end - now
            message = f"Too many wrong passwords have come from your address. Try again in {wait} seconds."
            raise RateLimited("rate_limited", message, retry_after=wait, limit="sign_in")
    yield
    with suppress(Unavailable):
        for key in limits:
            services.table.add(Add(key, {"attempts": -1}, window_end))
