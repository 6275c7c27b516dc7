"""API B's filters, in which `%` is a wildcard, and the selection that they come down to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from counterfoil.domain.filters import Clause, Filter, Filters, build_filter, equals, like
from counterfoil.domain.principal import Principal
from counterfoil.domain.schemas import Label

ANY = "%"
AUTO = "auto"


class Narrowing(BaseModel, defer_build=True):
    namespace: Label | None = Field(default=None, description="An id or a name. Left out, every namespace in reach.")
    scope: Label | None = Field(default=None, description="Exact: `%` is no wildcard here.")
    path: Label = Field(default=ANY, description="`%` stands for any text, and so does a last `*`.")
    logic_path: Label = Field(default=ANY, description="A pattern, like `path`.")
    bucket: Label = Field(default=ANY, description="A pattern, like `path`.")
    team_id: Label | None = None
    memory_type: Label = Field(default=ANY, description="A pattern, like `path`. `auto` is the same as `%`.")
    status: Literal["active", "superseded", "deleted", "redacted", "%"] = Field(
        default="active", description="A memory's `lifecycle`. `%` is active and superseded together."
    )


def narrowed(
    principal: Principal, by: Narrowing, also: Filters | None = None, namespaces: Sequence[str] = ()
) -> Filter:
    namespaces = [*namespaces, by.namespace] if by.namespace else namespaces
    patterns = {field: _pattern(getattr(by, field)) for field in ("path", "logic_path", "bucket", "memory_type")}
    memory_type = ANY if by.memory_type == AUTO else patterns["memory_type"]
    exact = {"scope": by.scope, "team_id": by.team_id, "memory_type": None if ANY in memory_type else memory_type}
    selection = build_filter(principal, namespaces, (also or Filters()).model_copy(update=exact))
    patterns["memory_type"] = memory_type if ANY in memory_type else ANY
    # `%` alone is no filter, so it also takes the memories that have no path.
    clauses: list[Clause] = [like(field, pattern) for field, pattern in patterns.items() if pattern.strip(ANY)]
    lifecycle = equals("lifecycle", *(("active", "superseded") if by.status == ANY else (by.status,)))
    usual = [lifecycle if clause == equals("lifecycle", "active") else clause for clause in selection.clauses]
    return replace(selection, clauses=(*usual, *clauses))


def _pattern(given: str) -> str:
    return given[:-1] + ANY if given.endswith("*") else given
