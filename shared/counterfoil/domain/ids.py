"""Generate random, time-ordered and derived ids, and digests for use in keys."""

import hashlib
import json
import os
import re
import threading
import time
import uuid

_lock = threading.Lock()
_last_microsecond = 0


def is_uuid(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", text) is not None


def random_id() -> str:
    return str(uuid.uuid4())


def ordered_id() -> str:
    """Return a version 7 UUID. These sort by creation time, strictly so within one process."""
    global _last_microsecond
    with _lock:
        _last_microsecond = now = max(_last_microsecond + 1, time.time_ns() // 1000)
    millisecond, microsecond = divmod(now, 1000)
    time_part, noise = f"{millisecond:012x}", os.urandom(8).hex()
    return f"{time_part[:8]}-{time_part[8:]}-7{microsecond:03x}-8{noise[:3]}-{noise[4:]}"


def ordered_id_beside(other: str) -> str:
    """Return a new version 7 UUID with the time of another."""
    return other[:19] + ordered_id()[19:]


def digest(*parts: str | None) -> str:
    """Hash values that may be long or private, for use in a key. None hashes differently from any string."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def derived_id(*parts: str) -> str:
    """Return the same UUID for the same parts, so that repeated work lands on the same item."""
    return str(uuid.UUID(digest(*parts), version=4))
