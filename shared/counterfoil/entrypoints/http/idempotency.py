"""`Idempotency-Key` over HTTP."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from aws_lambda_powertools.event_handler import Response
from pydantic import BaseModel

from counterfoil.domain.errors import Conflict, CounterfoilError, Unavailable
from counterfoil.domain.principal import Principal
from counterfoil.domain.schemas import compact_json
from counterfoil.entrypoints.http.credentials import label_header
from counterfoil.entrypoints.http.request import Request, json_response
from counterfoil.ports.table import ConditionFailed
from counterfoil.storage.idempotency import IdempotentRequest, request_in_progress
from counterfoil.storage.unit_of_work import retry_on_conflict

# Longer than any request can run. A claim this old was left by a crash.
_ABANDONED_AFTER = timedelta(seconds=60)


class _Answered(BaseModel):
    status: int
    body: str


def once_for(request: Request, principal: Principal) -> IdempotentRequest | None:
    idempotency_key = label_header(request, "idempotency-key")
    if idempotency_key is None or request.method == "GET":
        return None
    try:
        body = compact_json(request.json).encode()
    except (CounterfoilError, ValueError):
        body = request.body
    target = compact_json([request.method, request.path.removeprefix("/api"), request.query, principal.run_id]).encode()
    return request.services.store.idempotency.request(
        principal.token, idempotency_key, target + body, request.services.now()
    )


def replaying(once: IdempotentRequest, respond: Callable[[], Response[str]]) -> Response[str]:
    """For routes whose use case does not commit the key itself: claims it, responds, and keeps the response.

    An outage between the change and keeping the response leaves nothing to replay. The route then runs again only
    if that comes to the same.
    """

    def replay_or_claim() -> _Answered | None:
        if first := once.saved_response(_Answered):
            return first
        if once.previous and once.now - once.previous.started_at < _ABANDONED_AFTER:
            raise request_in_progress()
        if once.previous and once.previous.took_effect:
            message = "This request took effect, but its answer was lost. Look for what it made, or send a new key."
            raise Conflict("idempotency_answer_lost", message)
        once.acquire()
        return None

    if first := retry_on_conflict(replay_or_claim):
        return json_response(first.status, first.body, {})
    try:
        response = respond()
    except CounterfoilError:
        with suppress(ConditionFailed, Unavailable):
            once.release()
        raise
    with suppress(Unavailable):
        once.complete(_Answered(status=response.status_code, body=response.body or ""))
    return response
