"""Server processes that never outlive their `with` block."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx

LOOPBACK = "127.0.0.1"
START_SECONDS = 180


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serving(
    command: Sequence[str | Path], *, probe: Callable[[], httpx.Response], log: Path, **options: Any
) -> Iterator[None]:
    """Enters once `probe` succeeds. The server gets a process group, so that its children end with it."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _answers(probe):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start:\n{log.read_text(errors='replace')[-8000:]}")
            time.sleep(0.2)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # its data is thrown away, so there is nothing to flush
        process.wait()


def _answers(probe: Callable[[], httpx.Response]) -> bool:
    try:
        return probe().is_success
    except httpx.TransportError:
        return False
