"""Hash and check passwords, and throttle guesses."""

import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from pydantic import StringConstraints

from counterfoil.domain.errors import RateLimited, Unavailable
from counterfoil.domain.identity import network_of
from counterfoil.domain.ids import digest
from counterfoil.features.context import Services
from counterfoil.ports.table import Add, Key

MIN_PASSWORD_LENGTH = 8
Password = Annotated[str, StringConstraints(min_length=MIN_PASSWORD_LENGTH, max_length=1024)]
# OWASP's smallest argon2id profile. Each hash holds its 19 MiB while it runs, so few may run at once.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_at_once = threading.BoundedSemaphore(2)
WINDOW_SECONDS = 900
FAILURES_PER_EMAIL = 10
FAILURES_PER_ADDRESS = 100


def hash_password(password: str) -> str:
    with _at_once:
        return _hasher.hash(_one_spelling(password))


def password_matches(password_hash: str | None, password: str) -> bool:
    """Takes as long without a hash as with one, so that timing does not tell which addresses are members."""
    if password_hash is None:
        hash_password(password)
        return False
    try:
        with _at_once:
            return _hasher.verify(password_hash, _one_spelling(password))
    except VerificationError:
        return False


def _one_spelling(password: str) -> str:
    """Keyboards differ in whether an accent is a character of its own."""
    return unicodedata.normalize("NFKC", password)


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
