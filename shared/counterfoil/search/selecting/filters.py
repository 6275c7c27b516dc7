"""The filters that a caller may send, and the selection that each comes down to."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, model_validator

from counterfoil.access.callers import Caller
from counterfoil.access.records import Agent
from counterfoil.memories.fields import BOOKKEEPING, Source
from counterfoil.search.selecting.selection import AnyOf, Between, Clause, Like, Not, Selection
from counterfoil.search.selecting.tags import Scalar, metadata_field, metadata_tag, presence_tag, tag
from counterfoil.shapes import Body, Instant, Label, few_keys

_EXACT_FIELDS = ("source", "user_id", "app_id", "run_id", "path", "bucket", "scope", "team_id", "memory_type")


def _scalar(given: Any) -> Any:
    if isinstance(given, list | dict):
        raise ValueError('must be text, a number, a boolean or null; for any of several, send {"in": [...]}')
    if isinstance(given, float) and not math.isfinite(given):
        raise ValueError("is a number too large for JSON")
    return given


def _ordered(given: Any) -> Any:
    if isinstance(given, bool | list | dict):
        raise ValueError("must be text or a number")
    return _scalar(given)


Value = Annotated[Scalar, PlainValidator(_scalar, json_schema_input_type=Scalar)]
Bound = Annotated[str | float | None, PlainValidator(_ordered, json_schema_input_type=str | float | None)]


class Comparison(BaseModel):
    """All that are given must hold. A list in the metadata matches when one of its values does."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", hide_input_in_errors=True, defer_build=True)

    among: Annotated[list[Value], Field(fail_fast=True)] | None = Field(default=None, alias="in", max_length=1000)
    ne: Value = Field(default=None, description="Also holds where the key is missing.")
    gt: Bound = None
    gte: Bound = None
    lt: Bound = None
    lte: Bound = None
    exists: bool | None = None

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if "ne" not in self.model_fields_set and all(value is None for value in vars(self).values()):
            raise ValueError("needs one of in, ne, gt, gte, lt, lte and exists")
        return self


def _comparison(given: Any) -> Comparison:
    if isinstance(given, Comparison):
        return given
    return Comparison.model_validate(few_keys(given) if isinstance(given, dict) else {"in": [_scalar(given)]})


MetadataFilter = Annotated[
    dict[str, Annotated[Comparison, PlainValidator(_comparison, json_schema_input_type=Comparison | Scalar)]],
    Field(max_length=50, description="Each key, taken literally, to a value or to comparisons."),
    BeforeValidator(few_keys),
]


class Filters(Body):
    model_config = ConfigDict(extra="forbid")

    metadata: MetadataFilter = {}
    source: Source | None = None
    user_id: Label | None = None
    agent_id: Label | None = Field(default=None, description="An id or a name.")
    app_id: Label | None = None
    run_id: Label | None = None
    path: Label | None = None
    bucket: Label | None = None
    scope: Label | None = None
    team_id: Label | None = None
    memory_type: Label | None = None
    since: Instant | None = Field(default=None, description="`occurred_at` is at or after this.")
    until: Instant | None = Field(default=None, description="`occurred_at` is at or before this.")
    include_playground: bool = False


def selection_for(
    caller: Caller, namespaces: Sequence[str] | None, filters: Filters, *, lifecycle: str = "active"
) -> Selection:
    """Every query starts here, from the caller's workspace and namespaces."""
    clauses: list[Clause] = [equals("lifecycle", lifecycle), *metadata_clauses(filters.metadata)]
    clauses += [equals(field, value) for field in _EXACT_FIELDS if (value := getattr(filters, field)) is not None]
    if filters.agent_id is not None:
        clauses.append(equals("agent_id", filters.agent_id, Agent.id_for(caller.workspace.id, filters.agent_id)))
    hidden = [] if filters.include_playground else [tag("playground", "true")]
    hidden += [tag("memory_type", each) for each in BOOKKEEPING if filters.memory_type is None]
    if hidden:
        clauses.append(Not(AnyOf(frozenset(hidden))))
    namespace_ids = frozenset(namespace.id for namespace in caller.readable(namespaces, filters.scope))
    return Selection(caller.workspace.id, namespace_ids, tuple(clauses), filters.since, filters.until)


def equals(field: str, *values: str) -> AnyOf:
    return AnyOf(frozenset(tag(field, value) for value in values))


def like(field: str, pattern: str) -> AnyOf | Like:
    """`%` stands for any text."""
    return Like(tuple(f"{field}:{pattern}".split("%"))) if "%" in pattern else equals(field, pattern)


def metadata_clauses(wanted: Mapping[str, Comparison]) -> Iterator[Clause]:
    for key, comparison in wanted.items():
        if comparison.among is not None:
            yield AnyOf(frozenset(metadata_tag(key, value) for value in comparison.among))
        if "ne" in comparison.model_fields_set:
            yield Not(AnyOf(frozenset([metadata_tag(key, comparison.ne)])))
        if comparison.exists is not None:
            present = AnyOf(frozenset([presence_tag(key)]))
            yield present if comparison.exists else Not(present)
        yield from _ranges(key, comparison)


def _ranges(key: str, comparison: Comparison) -> Iterator[Between]:
    """One range for each type among the bounds, so that a single value must lie within them all."""
    ranges: dict[str, Between] = {}
    for operator in ("gt", "gte", "lt", "lte"):
        if (bound := getattr(comparison, operator)) is not None:
            field = metadata_field(key, bound)
            # ";" follows ":", and a NUL makes the very next string.
            whole = ranges.get(field, Between(f"{field}:", f"{field};"))
            edge = metadata_tag(key, bound) + ("\0" if operator in ("gt", "lte") else "")
            is_low = operator.startswith("g")
            ranges[field] = (
                Between(max(whole.low, edge), whole.high) if is_low else Between(whole.low, min(whole.high, edge))
            )
    yield from ranges.values()
