"""A window of a chat becomes a memory for each message."""

from pydantic import Field

from counterfoil.access.callers import Caller
from counterfoil.errors import CounterfoilError
from counterfoil.ids import digest
from counterfoil.imports.requests import IngestIn, Message
from counterfoil.memories.records import CHAT_ORIGIN
from counterfoil.memories.writing.batches import BatchAccepted, add_drafts
from counterfoil.memories.writing.drafts import Draft
from counterfoil.services import Services
from counterfoil.shapes import invalid_field


class ConversationAccepted(BatchAccepted):
    skipped: list[int] = Field(description="The places in `messages` of those without text. `data` leaves them out.")


def import_conversation(services: Services, caller: Caller, request: IngestIn) -> ConversationAccepted:
    if request.messages is None:
        raise invalid_field("messages", "is required when `kind` is conversation")
    if caller.run_id is None:
        raise invalid_field("x-agentics-run", "a conversation needs this header, to name the chat that it is part of")
    namespace = caller.namespace(request.namespace)
    caller.require_scope([namespace], request.scope)

    drafts: list[Draft | CounterfoilError] = []
    skipped = []
    for place, message in enumerate(request.messages):
        if not isinstance(message, Message):
            drafts.append(message)
        elif not message.text.strip():
            skipped.append(place)
        else:
            fields = request.memory(
                message.text,
                metadata=request.metadata | {"role": message.role} | ({"message_id": message.id} if message.id else {}),
                source=request.source or "import:conversation",
                occurred_at=message.occurred_at or request.occurred_at,
                dedupe=False,  # people say "yes" more than once
            )
            origin = CHAT_ORIGIN + digest(caller.run_id, message.id) if message.id else None
            drafts.append(Draft(fields, namespace, message.name, origin))
    return ConversationAccepted(data=add_drafts(services, caller, drafts, request.approval_id).data, skipped=skipped)
