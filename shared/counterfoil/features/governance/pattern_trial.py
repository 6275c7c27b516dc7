"""Try a pattern on a sample memory, with the matcher that write rules and webhooks use. Nothing is stored."""

from pydantic import ConfigDict, Field

from counterfoil.domain.drafts import JsonObject, Source
from counterfoil.domain.identity import AgentRecord
from counterfoil.domain.ids import is_uuid
from counterfoil.domain.patterns import Pattern, PatternSubject
from counterfoil.domain.schemas import Label, RequestBody, ResponseBody
from counterfoil.features.context import RequestContext

MAX_SAMPLE_CHARACTERS = 10_000


class SampleMemory(RequestBody):
    model_config = ConfigDict(extra="forbid")

    content: str = Field(default="", max_length=MAX_SAMPLE_CHARACTERS)
    namespace: Label | None = Field(default=None, description="An id or a name. Left out, the default namespace.")
    agent_id: Label | None = Field(default=None, description="An id or a name.")
    scope: Label | None = None
    source: Source | None = None
    path: Label | None = None
    metadata: JsonObject = {}


class PatternTrialIn(RequestBody):
    model_config = ConfigDict(extra="forbid")

    pattern: Pattern
    sample: SampleMemory = Field(description="Matched as it is sent, with nothing redacted.")


class PatternTrial(ResponseBody):
    matches: bool
    failed: list[str] = Field(description="The pattern's fields that the sample does not match.")


def try_pattern(ctx: RequestContext, request: PatternTrialIn) -> PatternTrial:
    sample, agent_id = request.sample, request.sample.agent_id
    if agent_id and not is_uuid(agent_id):
        agent_id = AgentRecord.id_for(ctx.workspace_id, agent_id)
    fields = {"scope": sample.scope, "source": sample.source, "path": sample.path, "agent_id": agent_id}
    namespace = ctx.principal.namespace(sample.namespace)
    subject = PatternSubject(ctx.workspace_id, namespace.id, fields, sample.metadata, sample.content)
    conditions = request.pattern.resolved(ctx.principal).as_given()
    failed = [name for name, value in conditions.items() if not Pattern(**{name: value}).matches(subject)]
    return PatternTrial(matches=not failed, failed=failed)
