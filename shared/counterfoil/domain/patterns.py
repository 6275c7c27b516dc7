"""Patterns, by which write rules and webhooks match memories."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field

from counterfoil.domain.drafts import Draft, Source
from counterfoil.domain.filters import (
    METADATA_FILTER,
    UNSCOPED,
    Clause,
    equals,
    like,
    metadata_clauses,
    metadata_tags,
    tag,
)
from counterfoil.domain.identity import AgentRecord
from counterfoil.domain.memories import MemoryRecord
from counterfoil.domain.principal import Principal
from counterfoil.domain.schemas import Label, RequestBody, compact_json
from counterfoil.domain.text import terms

MAX_PATTERN_METADATA_BYTES = 8192


@dataclass(frozen=True)
class PatternSubject:
    """A draft or a memory, as patterns see it. Make one and try every pattern on it."""

    workspace_id: str
    namespace_id: str
    fields: Mapping[str, str | None]
    metadata: Mapping[str, Any]
    text: str

    @classmethod
    def of_memory(cls, memory: MemoryRecord, text: str) -> Self:
        fields = {"scope": memory.scope, "source": memory.source, "path": memory.path}
        fields["agent_id"] = memory.provenance.agent_id
        return cls(memory.workspace_id, memory.namespace_id, fields, memory.metadata, text)

    @classmethod
    def of_draft(cls, principal: Principal, draft: Draft) -> Self:
        given = draft.fields
        fields = {"scope": given.scope, "source": given.source, "path": given.path}
        fields["agent_id"] = principal.provenance.agent_id
        return cls(principal.workspace.id, draft.namespace.id, fields, given.metadata, given.content)

    @cached_property
    def tags(self) -> frozenset[str]:
        own = (tag(field, value) for field, value in self.fields.items() if value is not None)
        return frozenset([*own, *metadata_tags(self.metadata)])

    @cached_property
    def spaced_terms(self) -> str:
        return terms.spaced_terms(self.text)


@dataclass(frozen=True)
class Matcher:
    """A compiled pattern. Keep it to match many subjects."""

    namespace_id: str | None
    clauses: tuple[Clause, ...]
    words: terms.TextQuery | None

    def matches(self, subject: PatternSubject) -> bool:
        return (
            self.namespace_id in (None, subject.namespace_id)
            and all(clause.holds(subject.tags) for clause in self.clauses)
            and (self.words is None or self.words.matches_spaced(subject.spaced_terms))
        )


def _validate_metadata_filter(given: dict[str, Any]) -> dict[str, Any]:
    # Kept as it was sent, so that it is stored and shown that way.
    if len(compact_json(given).encode()) > MAX_PATTERN_METADATA_BYTES:
        raise ValueError(f"must be at most {MAX_PATTERN_METADATA_BYTES} bytes as JSON")
    METADATA_FILTER.validate_python(given)
    return given


def _require_words(q: str) -> str:
    if not terms.parse_text_query(q).alternatives:
        raise ValueError("must hold a word")
    return q


class Pattern(RequestBody):
    """Every field that is given must match."""

    model_config = ConfigDict(extra="forbid")

    namespace_id: Label | None = Field(default=None, description="An id or a name.")
    agent_id: Label | None = Field(default=None, description="An id or a name.")
    scope: Label | None = None
    unscoped: bool | None = Field(default=None, description="True matches only memories that have no scope.")
    source: Source | None = None
    path: Label | None = Field(default=None, description="`%` stands for any text.")
    metadata: Annotated[dict[str, Any], AfterValidator(_validate_metadata_filter)] | None = Field(
        default=None, description="As in a search's `filters`."
    )
    q: Annotated[Label, AfterValidator(_require_words)] | None = Field(default=None, description="As in the list.")

    def as_given(self) -> dict[str, Any]:
        """Return the fields that were set, as they are stored and shown."""
        return self.model_dump(exclude_none=True)

    def resolved(self, principal: Principal) -> Self:
        """Return the pattern with its namespace as an id, which outlasts a rename. Raises if it is out of reach."""
        if self.namespace_id is None:
            return self
        return self.model_copy(update={"namespace_id": principal.namespace(self.namespace_id).id})

    def matches(self, subject: PatternSubject) -> bool:
        return self.matcher(subject.workspace_id).matches(subject)

    def matcher(self, workspace_id: str) -> Matcher:
        words = None if self.q is None else terms.parse_text_query(self.q)
        return Matcher(self.namespace_id, tuple(self._clauses(workspace_id)), words)

    def _clauses(self, workspace_id: str) -> Iterator[Clause]:
        if self.agent_id is not None:
            yield equals("agent_id", self.agent_id, AgentRecord.id_for(workspace_id, self.agent_id))
        if self.scope is not None:
            yield equals("scope", self.scope)
        if self.unscoped:
            yield UNSCOPED
        if self.source is not None:
            yield equals("source", self.source)
        if self.path is not None:
            yield like("path", self.path)
        if self.metadata:
            yield from metadata_clauses(METADATA_FILTER.validate_python(self.metadata))


def _require_not_empty(pattern: Pattern) -> Pattern:
    if not any(pattern.as_given().values()):
        raise ValueError(f"needs at least one of {', '.join(Pattern.model_fields)}")
    return pattern


NonEmptyPattern = Annotated[Pattern, AfterValidator(_require_not_empty)]


class WriteRule(RequestBody):
    model_config = ConfigDict(extra="forbid")

    match: Pattern = Field(description="An empty one matches every write, and is only for `ask`.")
    action: Literal["ask", "deny"]
