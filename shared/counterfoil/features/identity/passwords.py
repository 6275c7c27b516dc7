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
from counterfoil.features.context import Services

MIN_PASSWORD_LENGTH = 8
WINDOW_SECONDS = 900
FAILURES_PER_EMAIL = 10
FAILURES_PER_ADDRESS = 100

Password = Annotated[str, StringConstraints(min_length=MIN_PASSWORD_LENGTH, max_length=1024)]

# OWASP's smallest argon2id profile. Each hash holds its 19 MiB while it runs, so few may run at once.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_hashing_slots = threading.BoundedSemaphore(2)


def hash_password(password: str) -> str:
    with _hashing_slots:
        return _hasher.hash(_normalize(password))


def password_matches(password_hash: str | None, password: str) -> bool:
    """Check a password. It takes as long without a hash, so that timing does not reveal who is a member."""
    if password_hash is None:
        hash_password(password)
        return False
    try:
        with _hashing_slots:
            return _hasher.verify(password_hash, _normalize(password))
    except VerificationError:
        return False


@contextmanager
def password_attempt(services: Services, client_address: str, email: str) -> Iterator[None]:
    """Throttle a password check. Count it beforehand, so parallel guesses count too, and refund it on success."""
    now = int(services.now().timestamp())
    window_end = now - now % WINDOW_SECONDS + WINDOW_SECONDS
    counters = services.store.rate_counters
    limits = {email: FAILURES_PER_EMAIL, None: FAILURES_PER_ADDRESS}
    for counted_email, limit in limits.items():
        if counters.add_sign_in_attempts(client_address, counted_email, window_end, 1) > limit:
            wait = window_end - now
            message = f"Too many wrong passwords have come from your address. Try again in {wait} seconds."
            raise RateLimited("rate_limited", message, retry_after=wait, limit="sign_in")
    yield
    with suppress(Unavailable):
        for counted_email in limits:
            counters.add_sign_in_attempts(client_address, counted_email, window_end, -1)


def _normalize(password: str) -> str:
    """Normalize to NFKC, because keyboards differ in whether an accent is a character of its own."""
    return unicodedata.normalize("NFKC", password)
