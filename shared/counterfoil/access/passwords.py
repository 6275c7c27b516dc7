"""Passwords, hashed with argon2id."""

import threading
import unicodedata
from typing import Annotated

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from pydantic import StringConstraints

MIN_PASSWORD_LENGTH = 8

Password = Annotated[str, StringConstraints(min_length=MIN_PASSWORD_LENGTH, max_length=1024)]

# OWASP's smallest argon2id profile. Each hash holds its 19 MiB while it runs, so few may run at once.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_at_once = threading.BoundedSemaphore(2)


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
