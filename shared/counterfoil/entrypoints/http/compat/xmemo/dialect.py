"""Detect a request in the XMemo API's dialect, and translate its validation errors into that API's 422."""

from pydantic import Field

from counterfoil.domain.errors import CounterfoilError, Invalid
from counterfoil.domain.principal import Principal
from counterfoil.domain.schemas import Failure, ResponseBody
from counterfoil.entrypoints.http.request import Request
from counterfoil.entrypoints.http.routing import Route

_XMEMO_FIELDS = ("path", "offset")


class FieldProblem(ResponseBody):
    loc: list[str | int] = Field(description="`body`, `query` or `header`, then the way to the field.")
    msg: str
    type: str


class ValidationFailure(Failure):
    """The XMemo API's response to an invalid request: the usual envelope, and a line for each wrong field."""

    detail: list[FieldProblem]


def is_xmemo_request(request: Request, route: Route, principal: Principal | None) -> bool:
    """Decide which API the caller speaks. On a route that both have, a header, the key or a field tells."""
    if route.dialect != "both":
        return route.dialect == "xmemo"
    key = principal.key if principal else None
    return bool(request.header("x-api-key")) or (key is not None and key.dialect == "b") or _has_xmemo_field(request)


def validation_failure(request: Request, error: CounterfoilError) -> ValidationFailure | None:
    """Build the body of a 422. Return None for an error that both APIs send alike, such as `scope_required`."""
    if not (isinstance(error, Invalid) and error.code.startswith("invalid_")):
        return None
    problems = error.details.get("problems") or [
        {"loc": _location(request, error.details.get("field")), "msg": error.message, "type": error.code}
    ]
    return ValidationFailure(error=Failure.of(error).error, detail=[FieldProblem(**problem) for problem in problems])


def _has_xmemo_field(request: Request) -> bool:
    try:
        fields = request.query if request.method == "GET" else request.json
    except CounterfoilError:
        return False
    return isinstance(fields, dict) and any(fields.get(name) is not None for name in _XMEMO_FIELDS)


def _location(request: Request, field: str | None) -> list[str]:
    in_query = request.method == "GET" or field in request.query
    source = "header" if field in request.headers else "query" if in_query else "body"
    return [source] if field is None or field == source else [source, *field.split(".")]
