"""Runs the PDF and HTML parsers in a child process, so that a hostile file costs a refusal and not the server.

It is a plain subprocess because `multiprocessing` needs /dev/shm, which Lambda lacks.
"""

import json
import os
import subprocess
import sys
import threading

from counterfoil.domain.errors import CounterfoilError, TooLarge, Unavailable, Unreadable
from counterfoil.domain.file_limits import MIB
from counterfoil.features.imports.parsers.media_types import PDF

EXIT_OUT_OF_MEMORY = 3

# What the interpreter needs to start. The child gets nothing else, so no credential is within a parser's reach.
_INHERITED = ("LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
_REFUSALS = {kind.__name__: kind for kind in (TooLarge, Unreadable)}


class Sandbox:
    """The time limit leaves room, in the gateway's 29 seconds, for the 10 that fetching the file may take."""

    def __init__(
        self, *, seconds: float = 17, memory_bytes: int = 512 * MIB, at_once: int = 2, queue_seconds: float = 8
    ) -> None:
        self._seconds = seconds
        self._memory_bytes = memory_bytes
        self._slots = threading.BoundedSemaphore(at_once)
        self._queue_seconds = queue_seconds

    def extract(self, media_type: str, data: bytes) -> tuple[str, str]:
        """The text and title of a PDF, or of HTML in UTF-8."""
        if not self._slots.acquire(timeout=self._queue_seconds):
            raise Unavailable("import_busy", "Too many files are being read. Try again shortly.", retry_after=5)
        try:
            child = self._run(media_type, data)
        except subprocess.TimeoutExpired:
            raise unreadable(media_type, f"takes over {self._seconds:g} seconds to read") from None
        except OSError as error:
            raise Unavailable("import_unavailable", "The file reader could not be started.") from error
        finally:
            self._slots.release()

        # A signal means that the file crashed a parser's native code, or that the system ran out of memory first.
        if child.returncode == EXIT_OUT_OF_MEMORY or child.returncode < 0:
            raise unreadable(media_type, f"cannot be read within {self._memory_bytes // MIB} MiB of memory")
        if child.returncode != 0:
            raise Unavailable("import_unavailable", f"The file reader stopped with status {child.returncode}.")
        answer = json.loads(child.stdout)
        if "refusal" in answer:
            raise _REFUSALS[answer["refusal"]](answer["code"], answer["message"], **answer["details"])
        return answer["text"], answer["title"]

    def _run(self, media_type: str, data: bytes) -> subprocess.CompletedProcess[bytes]:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        # Lambda's runtime adds layers to sys.path after the interpreter starts, so a child would not find them itself.
        environment["PYTHONPATH"] = os.pathsep.join(path for path in sys.path if path)
        limits = [str(self._memory_bytes), str(int(self._seconds) + 2)]
        return subprocess.run(
            [sys.executable, "-P", "-m", "counterfoil.features.imports.parsers.child", media_type, *limits],
            input=data,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # parsers quote the file in their warnings
            env=environment,
            timeout=self._seconds,
            check=False,
        )


def unreadable(media_type: str, cause: str) -> CounterfoilError:
    if media_type == PDF:
        return Unreadable("unreadable_pdf", f"The PDF {cause}.")
    return Unreadable("no_text", f"The page {cause}.")
