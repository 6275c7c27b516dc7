"""Which of the two APIs a request came through, and how API B refuses an invalid one."""

from pydantic import Field

from counterfoil.api.visits import Visit
from counterfoil.errors import CounterfoilError, Invalid
from counterfoil.shapes import Answer, Failure

_B_FIELDS = ("path", "offset")


def is_b_style(visit: Visit) -> bool:
    """A key's own dialect counts once `visit.caller` is set. The rest can be asked as soon as the route is known."""
    if visit.route_dialect != "shared":
        return visit.route_dialect == "b"
    key = visit.caller.key if visit.caller else None
    return bool(visit.header("x-api-key")) or (key is not None and key.dialect == "b") or _names_a_b_field(visit)


def _names_a_b_field(visit: Visit) -> bool:
    try:
        given = visit.query if visit.method == "GET" else visit.json
    except CounterfoilError:
        return False
    return isinstance(given, dict) and any(given.get(name) is not None for name in _B_FIELDS)


class FieldProblem(Answer):
    loc: list[str | int] = Field(description="`body`, `query` or `header`, then the way to the field.")
    msg: str
    type: str


class ValidationFailure(Failure):
    """API B's answer to an invalid request: the usual envelope, and a line for each wrong field."""

    detail: list[FieldProblem]


def validation_failure(visit: Visit, error: CounterfoilError) -> ValidationFailure | None:
    """None for a refusal that is the same in both APIs, as are `scope_required` and `content_rejected`."""
    if not (isinstance(error, Invalid) and error.code.startswith("invalid_") and is_b_style(visit)):
        return None
    problems = error.details.get("problems") or [
        {"loc": _location(visit, error.details.get("field")), "msg": error.message, "type": error.code}
    ]
    return ValidationFailure(error=Failure.of(error).error, detail=[FieldProblem(**each) for each in problems])


def _location(visit: Visit, field: str | None) -> list[str]:
    in_query = visit.method == "GET" or field in visit.query
    place = "header" if field in visit.headers else "query" if in_query else "body"
    return [place] if field is None or field == place else [place, *field.split(".")]
