"""Calls to the public API, repeated safely through rate limits and short outages."""

import json
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from time import sleep
from typing import Any

import httpx

from counterfoil.entrypoints.cli.client import Json
from counterfoil.entrypoints.cli.client.failures import Exit, Failed, refusal, wrong_url
from counterfoil.entrypoints.cli.client.output import note

_LONGEST_PAUSE_SECONDS = 60
_TIMEOUT = httpx.Timeout(120, connect=10)


class Connection:
    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        self.url = _checked(url)
        self.retries = 3
        self.http = httpx.Client(timeout=_TIMEOUT)
        self._headers = {name: value.strip().encode(errors="replace") for name, value in headers.items()}
        self._has_answered = False

    def patient(self) -> "Connection":
        """For long work, which should outlast a restart of the server."""
        self.retries = 10
        return self

    def get(self, path: str, **query: Any) -> Json:
        return self.call("GET", path, **query)

    def post(self, path: str, body: Json | None = None, **query: Any) -> Json:
        try:
            return self.call("POST", path, body or {}, **query)
        except Failed as failure:
            if failure.code != "approval_required" or failure.details.get("status") != "approved":
                raise
            # A person has approved this very request since it was last sent.
            return self.call("POST", path, {**(body or {}), "approval_id": failure.details["approval_id"]}, **query)

    def pages(self, path: str, **query: Any) -> Iterator[Json]:
        yield (page := self.get(path, **query))
        while page["next_cursor"]:
            yield (page := self.get(path, **query, cursor=page["next_cursor"]))

    def rows(self, path: str, **query: Any) -> Iterator[Json]:
        return (row for page in self.pages(path, **query) for row in page["data"])

    def call(self, method: str, path: str, body: Json | None = None, **query: Any) -> Json:
        """None in the query or the body means left out."""
        headers = {name.encode(): value for name, value in self._headers.items()}
        if method != "GET":
            headers |= {b"idempotency-key": str(uuid.uuid4()).encode(), b"content-type": b"application/json"}
        try:
            given = {name: value for name, value in (body or {}).items() if value is not None}
            content = None if body is None else json.dumps(given, ensure_ascii=False).encode()
            params = {name: value for name, value in query.items() if value is not None}
            request = self.http.build_request(method, self.url + path, params=params, content=content, headers=headers)
        except (UnicodeEncodeError, httpx.InvalidURL):
            raise Failed("invalid_request", "An argument is too long, or is not UTF-8 text.", Exit.USAGE) from None
        return self._answer(self._send(request))

    def upload(self, ticket: Json, data: bytes) -> None:
        """The URL may be S3's, so it gets no credential."""
        response = self._send(
            self.http.build_request(ticket["method"], ticket["url"], content=data, headers=ticket["headers"])
        )
        if not response.is_success:
            raise Failed("upload_failed", f"The upload was refused with HTTP status {response.status_code}.")

    def pause(self, seconds: float) -> None:
        sleep(seconds)

    def _send(self, request: httpx.Request) -> httpx.Response:
        attempt = 0
        while True:
            backoff, is_last = min(2**attempt, 30), attempt == self.retries
            try:
                response = self.http.send(request)
            except httpx.LocalProtocolError:
                raise Failed("invalid_request", "--agent and --run must be one line of text.", Exit.USAGE) from None
            except httpx.RequestError as error:
                if is_last or not self._has_answered:
                    raise wrong_url(self.url, f"does not answer ({error or type(error).__name__})") from None
                cause, seconds = "The server does not answer", backoff
            else:
                self._has_answered = True
                if is_last or not _may_pass(response):
                    return response
                cause = "At the rate limit" if response.status_code == 429 else "The server is not ready"
                asked = response.headers.get("retry-after", "")
                seconds = min(max(int(asked) if asked.isdecimal() else 0, backoff), _LONGEST_PAUSE_SECONDS)
            note(f"{cause}; trying again in {seconds} s.")
            self.pause(seconds)
            attempt += 1

    def _answer(self, response: httpx.Response) -> Json:
        if response.is_success and (answer := _object_in(response)):
            return answer
        if error := _error_in(response):
            raise refusal(self.url, response.status_code, error, by_key="authorization" in self._headers)
        raise wrong_url(self.url, f"does not answer as Counterfoil does (HTTP status {response.status_code})")


def _checked(url: str) -> str:
    with suppress(httpx.InvalidURL, ValueError):
        parsed = httpx.URL(url)
        parsed.raw_host.decode().encode("idna")
        is_plain = not (parsed.userinfo or parsed.query or parsed.fragment) and (parsed.port or 0) < 2**16
        if parsed.scheme in ("http", "https") and parsed.host and is_plain:
            return url
    message = "Set COUNTERFOIL_URL to a plain http or https address, such as http://127.0.0.1:8787."
    raise Failed("invalid_url", message, Exit.USAGE)


def _may_pass(response: httpx.Response) -> bool:
    if not response.is_error:
        return False
    if not (error := _error_in(response)):
        return response.status_code in (429, 500, 502, 503, 504)  # from a gateway, or from S3
    if response.status_code == 429:
        return not (error.get("details") or {}).get("batch_too_large")
    return response.status_code in (503, 504) or error["code"] == "idempotency_in_progress"


def _object_in(response: httpx.Response) -> Json:
    with suppress(ValueError):
        if isinstance(answer := response.json(), dict):
            return answer
    return {}


def _error_in(response: httpx.Response) -> Json | None:
    error = _object_in(response).get("error")
    return error if isinstance(error, dict) and {"code", "message"} <= error.keys() else None
