"""The tools that store, find, change and forget memories. Their results are short, since a model pays for each word."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, Field

from counterfoil.domain.drafts import MemoryIn
from counterfoil.domain.memories import Lifecycle
from counterfoil.domain.schemas import Label, RequestBody, ResponseBody
from counterfoil.domain.text.passages import MAX_PASSAGE_CHARACTERS
from counterfoil.entrypoints.http.compat.xmemo import search as xmemo
from counterfoil.entrypoints.mcp.tools import Connection, ToolResult
from counterfoil.features.memories import add
from counterfoil.features.memories.forget import ForgetIn
from counterfoil.features.memories.forget import forget as forget_memory
from counterfoil.features.memories.update import UpdateIn, update_memory

MemoryId = Annotated[Label, Field(validation_alias=AliasChoices("memory_id", "id"))]


class RememberResult(ToolResult):
    id: str
    memory_id: str
    status: Literal["remembered"]
    duplicate: bool = Field(description="It was known already, and this is the original's id.")
    redacted: list[str] = Field(description="Kinds of sensitive data that were replaced with [redacted].")
    receipt_id: str


def remember(connection: Connection, arguments: MemoryIn) -> RememberResult:
    """Save one fact, decision or preference for later sessions and other agents. Write it so that it makes sense on its
    own: names in place of pronouns, and dates in place of "today". It can be recalled at once, and saving the same text
    twice keeps one copy. Do not save secrets."""
    accepted = add.add_memory(connection.ctx, arguments, searchable=True)
    return RememberResult.model_validate(vars(accepted) | {"id": accepted.memory_id, "status": "remembered"})


class RecallArguments(xmemo.RecallQuery, RequestBody):
    limit: int = Field(default=5, ge=1, le=50, validation_alias=AliasChoices("limit", "k"))


class RecalledMemory(ResponseBody):
    id: str
    content: str
    truncated: bool = Field(description="The memory holds more than this passage.")
    score: float
    version: int
    path: str | None
    scope: str | None
    metadata: dict[str, Any]
    agent_id: str | None = Field(description="Who saved it.")
    occurred_at: datetime
    receipt_id: str


class RecallResult(ToolResult):
    results: list[RecalledMemory]
    coverage: float = Field(description="The share of the query's terms that the results hold.")
    degraded: str | None
    receipt_id: str


def recall(connection: Connection, arguments: RecallArguments) -> RecallResult:
    """Search the memories by meaning and by keyword, the best first. Use it to answer a specific question, or to get a
    memory's id for update or forget. The closest memories come back even when none is relevant, so read before relying
    on one."""
    found = xmemo.recall(connection.ctx, arguments)

    def brief(result: xmemo.Result) -> RecalledMemory:
        content = result.passage or result.content[:MAX_PASSAGE_CHARACTERS]
        own = {"content": content, "truncated": content != result.content, "agent_id": result.provenance.agent_id}
        return RecalledMemory.model_validate(vars(result) | own)

    return RecallResult.model_validate(vars(found) | {"results": [brief(result) for result in found.results]})


class ContextResult(ToolResult):
    context_text: str
    answer_status: xmemo.AnswerStatus
    memory_ids: list[str]
    used_tokens: int
    degraded: str | None
    receipt_id: str

    def as_text(self) -> str:
        notes = [
            "No memory shares a term with the query." if self.answer_status == "no_confirmed_answer" else None,
            f"The search was incomplete ({self.degraded})." if self.degraded else None,
        ]
        return "\n".join(filter(None, [*notes, self.context_text]))


def get_context(connection: Connection, arguments: xmemo.ContextIn) -> ContextResult:
    """Get what is known about a task, as dated lines with their memory ids, within a token budget and without repeats.
    Call it before you start on something that earlier sessions or other agents may have touched."""
    pack = xmemo.build_context(connection.ctx, arguments)
    own = {"memory_ids": [item.id for item in pack.items], "used_tokens": pack.budget.used_tokens}
    return ContextResult.model_validate(vars(pack) | own | {"degraded": pack.retrieval_plan.degraded})


class UpdateArguments(UpdateIn):
    memory_id: MemoryId


class UpdateResult(ToolResult):
    id: str
    version: int
    lifecycle: Lifecycle
    conflicts: list[str] = Field(description="Other memories that now have the same text.")
    receipt_id: str


def update(connection: Connection, arguments: UpdateArguments) -> UpdateResult:
    """Correct a memory. Only what you send changes, and the earlier version stays in its history. Prefer this to saving
    a second memory that contradicts the first."""
    # Here `scope` says where the memory is. It is also where an update would move it, so nothing moves.
    edited = update_memory(connection.ctx, arguments.memory_id, arguments.scope, arguments)
    return UpdateResult.model_validate(vars(edited))


class ForgetArguments(ForgetIn):
    memory_id: MemoryId


class ForgetResult(ToolResult):
    id: str
    deleted: bool
    mode: str
    receipt_id: str


def forget(connection: Connection, arguments: ForgetArguments) -> ForgetResult:
    """Remove a memory that is wrong or no longer wanted, for every agent. A person can restore it for a while, unless
    you choose a mode that erases."""
    connection.ctx.rate_limiter.charge(writes=1)
    forgotten = forget_memory(connection.ctx, arguments.memory_id, arguments)
    return ForgetResult.model_validate(vars(forgotten))
