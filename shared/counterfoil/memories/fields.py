"""The fields that a caller may give a memory, on any write route."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, StringConstraints

from counterfoil.memories.limits import MAX_CONTENT_BYTES, MAX_METADATA_BYTES, MAX_METADATA_DEPTH
from counterfoil.shapes import Body, Instant, Label, Query, compact_json


def _not_blank(text: str) -> str:
    if not text or text.isspace():
        raise ValueError("must hold some text")
    return text


def _storable_json(value: dict[str, Any]) -> dict[str, Any]:
    level: list[Any] = [value]
    for _ in range(MAX_METADATA_DEPTH):
        children = (each.values() if isinstance(each, dict) else each for each in level)
        level = [child for some in children for child in some if isinstance(child, dict | list)]
        if not level:
            break
    else:
        raise ValueError(f"must not nest deeper than {MAX_METADATA_DEPTH} levels")
    try:
        compact_json(value)
    except ValueError:
        raise ValueError("holds a number too large for JSON") from None
    return value


Text = Annotated[str, AfterValidator(_not_blank)]
JsonObject = Annotated[dict[str, Any], AfterValidator(_storable_json)]
Source = Annotated[str, StringConstraints(max_length=2048)]
Share = Annotated[float, Field(ge=0, le=1)]


class Placement(Body):
    """Everything about a memory but its text."""

    namespace: Label | None = Field(default=None, description="An id or a name. Left out, the default namespace.")
    metadata: JsonObject = Field(default={}, description=f"Up to {MAX_METADATA_BYTES} bytes as JSON.")
    source: Source | None = None
    playground: bool = Field(
        default=False, description="A test memory, left out of lists and searches unless asked for."
    )
    scope: Label | None = Field(default=None, description="The end user or project that it belongs to.")
    occurred_at: Instant | None = Field(default=None, description="When it happened. Left out, the time of the write.")
    path: Label | None = None
    logic_path: Label | None = None
    bucket: Label = "public"
    team_id: Label | None = None
    memory_type: Label = "semantic"
    semantic_key: Label | None = Field(
        default=None, description="Supersedes the live memory that has this key in the same namespace and scope."
    )
    importance: Share = 0.5
    confidence: Share = 1.0
    expires_at: Instant | None = Field(default=None, description="From then on the memory counts as deleted.")
    provenance: JsonObject | None = Field(
        default=None, description="Kept as `claimed_provenance`. It never touches the real one."
    )
    dedupe: bool = Field(default=True, description="False stores the memory even if the same one is there.")
    approval_id: Label | None = Field(default=None, description="From a 409 `approval_required`, once approved.")


class MemoryIn(Placement):
    content: Text = Field(description=f"Up to {MAX_CONTENT_BYTES} bytes of UTF-8.")


class InScope(Query):
    scope: Label | None = Field(default=None, description="With it, another scope's id is a 404.")
