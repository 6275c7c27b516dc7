"""The sandbox's child process: a file on standard input, its text or a refusal as JSON on standard output."""

import contextlib
import json
import os
import sys
from typing import Any

from counterfoil.domain.errors import CounterfoilError
from counterfoil.features.imports.parsers.media_types import PDF
from counterfoil.features.imports.parsers.sandbox import EXIT_OUT_OF_MEMORY, unreadable


def _limit(memory_bytes: int, cpu_seconds: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    # The parent keeps the time. The processor limit ends a child whose parent was killed.
    limits = {resource.RLIMIT_AS: memory_bytes, resource.RLIMIT_CPU: cpu_seconds, resource.RLIMIT_CORE: 0}
    for kind, value in limits.items():
        with contextlib.suppress(ValueError, OSError):  # a tighter limit stands, or the system has none of this kind
            resource.setrlimit(kind, (value, value))


def _answer(media_type: str, data: bytes) -> dict[str, Any]:
    if media_type == PDF:
        from counterfoil.features.imports.parsers.pdf import extract
    else:
        from counterfoil.features.imports.parsers.pages import extract
    try:
        text, title = extract(data)
    except CounterfoilError as error:
        refusal = error
    except (MemoryError, ImportError):
        raise
    except Exception as error:  # parsers meet a damaged file with every kind of exception
        refusal = unreadable(media_type, f"is damaged or incomplete ({type(error).__name__})")
    else:
        return {"text": text, "title": title}
    kind = type(refusal).__name__
    return {"refusal": kind, "code": refusal.code, "message": refusal.message, "details": refusal.details}


if __name__ == "__main__":
    _limit(int(sys.argv[2]), int(sys.argv[3]))
    try:
        json.dump(_answer(sys.argv[1], sys.stdin.buffer.read()), sys.stdout)
    except MemoryError:
        os._exit(EXIT_OUT_OF_MEMORY)
