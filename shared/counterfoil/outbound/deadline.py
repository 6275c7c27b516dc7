"""One time limit over a whole exchange. A socket's own timeout starts again with every byte that drips in."""

import contextlib
import socket
import threading
import time
from collections.abc import Iterator


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds

    def remaining(self) -> float:
        """Seconds left. Raises `TimeoutError` when there are none."""
        left = self._end - time.monotonic()
        if left <= 0:
            raise TimeoutError
        return left

    @contextlib.contextmanager
    def watching(self, connection: socket.socket) -> Iterator[None]:
        """Cuts the connection when time is up, and then raises `TimeoutError` whatever the reader made of the cut."""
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
