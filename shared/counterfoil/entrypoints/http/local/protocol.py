"""uvicorn's HTTP protocol, with a limit on a request's line and headers. It would otherwise hold any amount."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from counterfoil.domain.errors import TooLarge
from counterfoil.domain.schemas import Failure

MAX_HEAD_BYTES = 65_536

_REFUSAL = TooLarge(
    "headers_too_large",
    f"The request's URL and headers are over the limit of {MAX_HEAD_BYTES} bytes.",
    limit_bytes=MAX_HEAD_BYTES,
)


class BoundedProtocol(HttpToolsProtocol):
    _room = MAX_HEAD_BYTES
    """What may still come before the headers end or the body goes on. That bounds a chunked body's trailers too."""

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            if not self._room:
                self._refuse()
                return
            part, data = data[: self._room], data[self._room :]
            self._room -= len(part)
            super().data_received(part)

    def on_headers_complete(self) -> None:
        self._room = MAX_HEAD_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = MAX_HEAD_BYTES
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._room = MAX_HEAD_BYTES
        super().on_message_complete()

    def _refuse(self) -> None:
        body = Failure.of(_REFUSAL).model_dump_json().encode()
        self.transport.write(
            b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: application/json\r\n"
            b"connection: close\r\ncontent-length: %d\r\n\r\n%b" % (len(body), body)
        )
        self.transport.close()
