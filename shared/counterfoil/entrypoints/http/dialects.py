"""Which of the two APIs a request came through, and how API B refuses an invalid one."""

from pydantic import Field

from counterfoil.domain.errors import CounterfoilError, Invalid
from counterfoil.domain.schemas import Failure, ResponseBody
from counterfoil.entrypoints.http.request import Request

_B_FIELDS = ("path", "offset")


def is_b_style(request: Request) -> bool:
    """A key's own dialect counts once `visit.caller` is set. The rest can be asked as soon as the route is known."""
    if request.route_dialect != "shared":
        return request.route_dialect == "b"
    key = request.principal.key if request.principal else None
    return bool(request.header("x-api-key")) or (key is not None and key.dialect == "b") or _names_a_b_field(request)


def _names_a_b_field(request: Request) -> bool:
    try:
        given = request.query if request.method == "GET" else request.json
    except CounterfoilError:
        return False
    return isinstance(given, dict) and any(given.get(name) is not None for name in _B_FIELDS)


class FieldProblem(ResponseBody):
    loc: list[str | int] = Field(description="`body`, `query` or `header`, then the way to the field.")
    msg: str
    type: str


class ValidationFailure(Failure):
    """API B's answer to an invalid request: the usual envelope, and a line for each wrong field."""

    detail: list[FieldProblem]


def validation_failure(request: Request, error: CounterfoilError) -> ValidationFailure | None:
    """None for a refusal that is the same in both APIs, as are `scope_required` and `content_rejected`."""
    if not (isinstance(error, Invalid) and error.code.startswith("invalid_") and is_b_style(request)):
        return None
    problems = error.details.get("problems") or [
        {"loc": _location(request, error.details.get("field")), "msg": error.message, "type": error.code}
    ]
    return ValidationFailure(error=Failure.of(error).error, detail=[FieldProblem(**each) for each in problems])


def _location(request: Request, field: str | None) -> list[str]:
    in_query = request.method == "GET" or field in request.query
    place = "header" if field in request.headers else "query" if in_query else "body"
    return [place] if field is None or field == place else [place, *field.split(".")]
