"""`Idempotency-Key` over HTTP."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from aws_lambda_powertools.event_handler import Response
from pydantic import BaseModel

from counterfoil.access.callers import Caller
from counterfoil.api.credentials import label_header
from counterfoil.api.visits import Visit, json_response
from counterfoil.control.idempotency import Once
from counterfoil.errors import Conflict, CounterfoilError, Unavailable
from counterfoil.receipts.recording import RiderRefused, along_with
from counterfoil.shapes import compact_json
from counterfoil.storage.items import ConditionFailed
from counterfoil.storage.transactions import retrying

# Longer than any request can run. A claim this old was left by a crash.
_ABANDONED_AFTER = timedelta(seconds=60)


class _Answered(BaseModel):
    status: int
    body: str


def once_for(visit: Visit, caller: Caller) -> Once | None:
    idempotency_key = label_header(visit, "idempotency-key")
    if idempotency_key is None or visit.method == "GET":
        return None
    try:
        body = compact_json(visit.json).encode()
    except (CounterfoilError, ValueError):
        body = visit.body
    request = compact_json([visit.method, visit.path.removeprefix("/api"), visit.query, caller.run_id]).encode()
    return Once.of(visit.services.table, caller.token, idempotency_key, request + body, visit.services.now())


def replaying(once: Once, respond: Callable[[], Response[str]], *, may_run_again: bool) -> Response[str]:
    """For routes whose use case does not commit the key itself: claims it, responds, and keeps the response.

    An outage between the change and keeping the response leaves nothing to replay. The route then runs again only
    if that comes to the same.
    """

    def replay_or_claim() -> _Answered | None:
        if first := once.answer(_Answered):
            return first
        if once.earlier and once.now - once.earlier.started_at < _ABANDONED_AFTER:
            raise _still_running()
        if once.earlier and once.earlier.took_effect:
            message = "This request took effect, but its answer was lost. Look for what it made, or send a new key."
            raise Conflict("idempotency_answer_lost", message)
        once.take_over()
        return None

    if first := retrying(replay_or_claim):
        return json_response(first.status, first.body, {})
    try:
        with along_with([] if may_run_again else [once.taking_effect()]):
            response = respond()
    except RiderRefused:
        raise _still_running() from None  # This one was taken for abandoned, and a retry has the key now.
    except CounterfoilError:
        with suppress(ConditionFailed, Unavailable):
            once.table.transact([once.release()])
        raise
    with suppress(Unavailable):
        once.settle(_Answered(status=response.status_code, body=response.body or ""))
    return response


def _still_running() -> Conflict:
    return Conflict("idempotency_in_progress", "A request with this Idempotency-Key is still running.", retry_after=1)
