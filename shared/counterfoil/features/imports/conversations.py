"""Import a window of a chat, as one memory for each message."""

from pydantic import Field

from counterfoil.domain.drafts import Draft
from counterfoil.domain.errors import CounterfoilError
from counterfoil.domain.ids import digest
from counterfoil.domain.memories import CHAT_ORIGIN
from counterfoil.domain.schemas import invalid_field
from counterfoil.features.context import RequestContext
from counterfoil.features.imports.schemas import IngestIn, Message
from counterfoil.features.memories.batch import BatchAccepted, add_drafts


class ConversationAccepted(BatchAccepted):
    skipped: list[int] = Field(description="The places in `messages` of those without text. `data` leaves them out.")


def import_conversation(ctx: RequestContext, request: IngestIn) -> ConversationAccepted:
    """Add the messages that have text. One with an id is stored once in its run, however often it is sent."""
    if request.messages is None:
        raise invalid_field("messages", "is required when `kind` is conversation")
    if ctx.principal.run_id is None:
        raise invalid_field("x-agentics-run", "a conversation needs this header, to name the chat that it is part of")
    namespace = ctx.principal.namespace(request.namespace)
    ctx.principal.require_scope([namespace], request.scope)

    drafts: list[Draft | CounterfoilError] = []
    skipped = []
    for index, message in enumerate(request.messages):
        if not isinstance(message, Message):
            drafts.append(message)
        elif not message.text.strip():
            skipped.append(index)
        else:
            fields = request.memory(
                message.text,
                metadata=request.metadata | {"role": message.role} | ({"message_id": message.id} if message.id else {}),
                source=request.source or "import:conversation",
                occurred_at=message.occurred_at or request.occurred_at,
                dedupe=False,  # people say "yes" more than once
            )
            origin = CHAT_ORIGIN + digest(ctx.principal.run_id, message.id) if message.id else None
            drafts.append(Draft(fields, namespace, message.name, origin))
    return ConversationAccepted(data=add_drafts(ctx, drafts, request.approval_id).data, skipped=skipped)
